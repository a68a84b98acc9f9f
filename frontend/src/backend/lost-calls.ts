import { EventsOn } from "../../wailsjs/runtime/runtime";

declare global {
  interface Window {
    /** The part of Wails's runtime that settles calls. */
    wails: { callbacks: Record<string, unknown>; Callback(answer: string): void };
  }
}

// Wails never answers a call that panics. The backend then sends that call's ID, and it alone is rejected.
EventsOn("call-lost", (callbackid: string, error: string) => {
  if (callbackid in window.wails.callbacks) window.wails.Callback(JSON.stringify({ callbackid, error }));
});
