<script lang="ts">
  import ContextPage from "@/features/context/ContextPage.svelte";
  import SessionCost from "@/features/pin/SessionCost.svelte";
</script>

<ContextPage><SessionCost /></ContextPage>
