<script lang="ts">
  /** Text that is shortened in the middle, since commands and URLs differ at their ends. */
  const { text }: { text: string } = $props();
  const TAIL = 18;
  const split = $derived(Math.max(0, text.length - TAIL));
</script>

<span class="whole mono muted" data-tip={text}
  ><span class="head">{text.slice(0, split)}</span><span class="tail">{text.slice(split)}</span></span
>

<style>
  .whole {
    display: flex;
    overflow: hidden;
    font-size: 11.5px;
    white-space: pre;
  }
  .head {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .tail {
    flex: none;
  }
</style>
