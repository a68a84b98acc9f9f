import { Context } from "@/backend";
import { counted } from "@/ui/format";

/** Says, for each exposure, what choosing it would do to every request. */
export async function savingsNotes(id: string, tool = ""): Promise<Record<string, string>> {
  const savings = Object.entries(await Context.Savings(id, tool)).filter(([, saved]) => saved !== 0);
  return Object.fromEntries(
    savings.map(([exposure, saved]) => [
      exposure,
      `${saved > 0 ? "saves" : "adds"} about ${counted(Math.abs(saved), "token")}`,
    ]),
  );
}
