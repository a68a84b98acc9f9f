import { view } from "@/backend";
import type { Tone } from "@/ui/tone";

const { ImportAction, ImportStatus } = view;

/** Says in a word or two what becomes of a server. */
export function badgeOf(item: view.ImportItem): { text: string; tone: Tone } {
  if (item.action === ImportAction.Replace) return { text: "replaces yours", tone: "accent" };
  if (item.action === ImportAction.Rename) {
    return { text: item.name === item.key ? "beside yours" : "renamed", tone: "accent" };
  }
  switch (item.status) {
    case ImportStatus.New:
      return item.warnings ? { text: "new, with a warning", tone: "warning" } : { text: "new", tone: "ok" };
    case ImportStatus.Present:
      return { text: item.match === item.name ? "already there" : `already there, as ${item.match}`, tone: "neutral" };
    case ImportStatus.Clash:
      return { text: item.differences ? "differs from yours" : "name taken", tone: "warning" };
    case ImportStatus.Migration:
      return { text: "to migrate", tone: "accent" };
    case ImportStatus.NeedsInput:
      return { text: "needs a value", tone: "warning" };
    case ImportStatus.Unusable:
      return { text: "cannot be imported", tone: "danger" };
  }
}

export function actionLabel(item: view.ImportItem, action: view.ImportAction): string {
  switch (action) {
    case ImportAction.Import:
      return "Import";
    case ImportAction.Skip:
      return "Skip";
    case ImportAction.Rename:
      return item.status === ImportStatus.Present ? "Add anyway" : "Rename";
    case ImportAction.Replace:
      return "Replace";
  }
}
