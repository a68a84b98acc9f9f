<script lang="ts">
  import { PaneResizer } from "paneforge";

  /**
   * The handle between two panes. It says when the user is moving it, since the library also reports the layouts that
   * it makes itself, which are no choice of the user's.
   */
  interface Props {
    label: string;
    /** The panes are one above the other. */
    vertical?: boolean;
    isMoving: boolean;
    onrelease: () => void;
  }

  let { label, vertical = false, isMoving = $bindable(), onrelease }: Props = $props();

  function setMoving(moving: boolean): void {
    if (isMoving && !moving) onrelease();
    isMoving = moving;
  }
</script>

<PaneResizer
  aria-label={label}
  aria-orientation={vertical ? "horizontal" : "vertical"}
  onDraggingChange={setMoving}
  onkeydowncapture={() => setMoving(true)}
  onkeyup={() => setMoving(false)}
  onfocusout={() => setMoving(false)}
/>
