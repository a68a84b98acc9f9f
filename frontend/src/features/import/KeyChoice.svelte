<script lang="ts">
  import { view } from "@/backend";
  import { SSH_CAUTION } from "@/state/keys.svelte";
  import { counted } from "@/ui/format";
  import Segmented from "@/ui/Segmented.svelte";

  /** Where an import puts the keys that it brings. */
  let { count, place = $bindable() }: { count: number; place: view.KeyPlace | undefined } = $props();
  const { Keychain, Variable, File } = view.KeyPlace;
  const MEANINGS = {
    [Keychain]: SSH_CAUTION,
    [Variable]: "You then set each one in your shell.",
    [File]: "They are written as plain text.",
  };
</script>

<div class="row">
  <span>Keep {counted(count, "key")} in</span>
  <Segmented
    label="Where keys are kept"
    value={place ?? File}
    options={[
      { value: Keychain, label: "Your keychain" },
      { value: Variable, label: "Variables" },
      { value: File, label: "The file" },
    ]}
    onchange={(chosen) => (place = chosen)}
  />
  <span class="grow muted small wrap">{MEANINGS[place ?? File]}</span>
</div>
