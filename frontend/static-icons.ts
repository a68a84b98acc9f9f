import type { Plugin } from "vite";

type Shape = [tag: string, attributes: Record<string, string>];

const ICON_FILE = /@lucide\/svelte\/dist\/icons\/[\w-]+\.svelte(\?v=\w+)?$/;
const ICON_DATA = /__iconData = (\{.*\});/;
const STROKE = 'fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"';

function markupOf([tag, attributes]: Shape): string {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return `<${tag} ${pairs.join(" ")} />`;
}

/**
 * Compiles each Lucide icon to fixed markup, which takes only a size.
 * Lucide's own components make every attribute of every shape reactive, which is slow in a list.
 */
export function staticIcons(): Plugin {
  return {
    name: "static-icons",
    enforce: "pre",
    transform: {
      filter: { id: ICON_FILE },
      handler(source, id) {
        const data = source.match(ICON_DATA)?.[1] ?? this.error(`${id} holds no icon data.`);
        const shapes: Shape[] = JSON.parse(data).node;
        const code = `<script>const { size } = $props();</script>
          <svg width={size} height={size} viewBox="0 0 24 24" ${STROKE} aria-hidden="true">
            ${shapes.map(markupOf).join("")}
          </svg>`;
        return { code, map: null };
      },
    },
  };
}
