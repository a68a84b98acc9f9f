import { mount } from "svelte";
import App from "@/shell/App.svelte";
import { feed } from "@/state/feed.svelte";
import { usage } from "@/state/usage.svelte";
import { keepFocus, markKeyUse } from "@/ui/focus";
import { ignoreRepeats } from "@/ui/repeats";
import { watchForTips } from "@/ui/tips.svelte";
import "@/ui/tokens.css";
import "@/ui/base.css";

await feed.start();
mount(App, { target: document.body });
keepFocus(document.body);
markKeyUse(document.body);
ignoreRepeats(window);
watchForTips(document.body);
requestAnimationFrame(() => setTimeout(() => usage.follow())); // after the first paint
