import { copyText, Doctor } from "@/backend";
import { attempt, toasts } from "@/state/toasts.svelte";

/** Copies the report on one server or, with no ID, on all. */
export async function copyDiagnostics(id = ""): Promise<void> {
  const report = await attempt(Doctor.Diagnostics(id));
  if (report && (await copyText(report)))
    toasts.current = { text: "Copied the diagnostics.", detail: "Secrets are masked in them." };
}
