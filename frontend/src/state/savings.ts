import { Context } from "@/backend";
import { counted } from "@/ui/format";

/** Says, for each exposure, what choosing it would do to every request. */
export async function savingsNotes(id: string, tool = ""): Promise<Record<string, string>> {
  const notes: Record<string, string> = {};
  for (const [exposure, saved] of Object.entries(await Context.Savings(id, tool))) {
    if (saved === 0) continue;
    const verb = saved > 0 ? "saves" : "adds";
    notes[exposure] = `${verb} about ${counted(Math.abs(saved), "token")}`;
  }
  return notes;
}
