<script module lang="ts">
  import type { LucideIconData } from "@lucide/svelte";

  const drawings = new Map<LucideIconData, DocumentFragment>();

  function drawingOf(icon: LucideIconData): Node {
    let drawing = drawings.get(icon);
    if (!drawing) {
      drawing = new DocumentFragment();
      for (const [tag, attributes] of icon.node) {
        const shape = drawing.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
        for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
      }
      drawings.set(icon, drawing);
    }
    return drawing.cloneNode(true);
  }
</script>

<script lang="ts">
  // The build puts this in place of Lucide's own base component, which is slow because it makes every attribute of
  // every shape reactive.
  const { icon, size }: { icon: LucideIconData; size: number } = $props();
</script>

<svg
  width={size}
  height={size}
  viewBox="0 0 24 24"
  fill="none"
  stroke="currentColor"
  stroke-width="2"
  stroke-linecap="round"
  stroke-linejoin="round"
  aria-hidden="true"
  {@attach (svg: Element) => svg.replaceChildren(drawingOf(icon))}
></svg>
