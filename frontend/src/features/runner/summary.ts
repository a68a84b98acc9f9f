/** Returns a description's first paragraph. In a docstring, what follows it lists the arguments again. */
export function summaryOf(description: string): string {
  const [summary = ""] = description.trim().split(/\n\s*\n|\n\s*(?=[A-Z]\w*:\s*\n)/, 1);
  return summary.trim();
}
