import type { problem } from "../../wailsjs/go/models";
import "./lost-calls";

export * as Catalog from "../../wailsjs/go/catalog/Catalog";
export * as Editor from "../../wailsjs/go/editor/Editor";
export * as Imports from "../../wailsjs/go/imports/Imports";
export * as Keys from "../../wailsjs/go/keys/Keys";
export * as Shell from "../../wailsjs/go/main/Shell";
export { logring, pi, plan, view } from "../../wailsjs/go/models";
export * as Context from "../../wailsjs/go/panel/Context";
export * as Doctor from "../../wailsjs/go/panel/Doctor";
export * as Feed from "../../wailsjs/go/panel/Feed";
export * as Preferences from "../../wailsjs/go/panel/Preferences";
export * as Projects from "../../wailsjs/go/panel/Projects";
export * as Servers from "../../wailsjs/go/panel/Servers";
export * as Workspaces from "../../wailsjs/go/panel/Workspaces";
export * as Costs from "../../wailsjs/go/pin/Costs";
export * as Pins from "../../wailsjs/go/pin/Pins";
export * as Runner from "../../wailsjs/go/runner/Runner";
export * as SignIns from "../../wailsjs/go/signin/SignIns";
export * as Usage from "../../wailsjs/go/usage/Usage";
export { ClipboardSetText as copyText } from "../../wailsjs/runtime/runtime";
export type Problem = problem.Problem;

/** Returns the problem that a failed call carries. */
export function problemOf(error: unknown): Problem {
  const message = error instanceof Error ? error.message : String(error);
  return message.startsWith('{"code"') ? JSON.parse(message) : { code: "unexpected", cause: message };
}
