import type { view } from "@/backend";
import { figure } from "@/ui/format";

export type Figures = Omit<view.ToolUsage, "name" | "label">;

/** Says how the model came to make some calls. */
export function routesOf({ direct, deferred, codemode }: Figures): string {
  const routes = { direct, deferred, "through codemode": codemode };
  return Object.entries(routes)
    .filter(([, calls]) => calls > 0)
    .map(([route, calls]) => `${figure(calls)} ${route}`)
    .join(" · ");
}
