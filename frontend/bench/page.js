// These functions run in the page, so each stands alone.

/** Reports the time of the first painted frame at which each condition holds, in order. */
export function watchFor(conditions, report) {
  let waiting = false;
  const check = () => {
    if (conditions.length === 0) observer.disconnect();
    if (waiting || conditions.length === 0) return;
    waiting = true;
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        waiting = false;
        while (conditions[0]?.()) {
          report(Date.now());
          conditions.shift();
        }
      };
      port2.postMessage(""); // arrives once this frame has been laid out and painted
    });
  };
  const observer = new MutationObserver(check);
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  check();
}

/**
 * Adds up the time spent in the page's listeners, timers, observers and backend replies,
 * with the microtasks that follow each.
 */
export function installMeter() {
  const MICROTASK_DEPTH = 100;
  // The meter itself uses these, from before they are timed.
  const frame = requestAnimationFrame.bind(window);
  const later = setTimeout.bind(window);
  let reading = {};
  let running = false;

  async function time() {
    const start = performance.now();
    running = true;
    reading.start ??= start;
    for (let depth = 0; depth < MICROTASK_DEPTH; depth++) await undefined;
    running = false;
    reading.script += performance.now() - start;
  }
  const wrappers = new WeakMap();
  function timed(callback) {
    if (typeof callback !== "function") return callback;
    function wrapper(...args) {
      if (!running) void time();
      return callback.apply(this, args);
    }
    if (!wrappers.has(callback)) wrappers.set(callback, wrapper);
    return wrappers.get(callback);
  }
  function timeArgument(owner, name, position) {
    const original = owner[name];
    owner[name] = function (...args) {
      return original.apply(this, args.with(position, timed(args[position])));
    };
  }
  for (const name of ["addEventListener", "removeEventListener"]) timeArgument(EventTarget.prototype, name, 1);
  for (const name of ["setTimeout", "requestAnimationFrame"]) timeArgument(window, name, 0);
  window.ResizeObserver = class extends ResizeObserver {
    constructor(callback) {
      super(timed(callback));
    }
  };
  addEventListener("load", () => {
    window.wails.Callback = timed(window.wails.Callback);
  });

  let changes = 0;
  new MutationObserver(() => {
    const own = reading;
    changes++;
    frame(() => later(() => (own.painted = performance.now())));
  }).observe(document, { subtree: true, childList: true, characterData: true });

  window.meter = {
    reset() {
      reading = { script: 0 };
    },
    /** Waits until the page has changed and then been still for a while. */
    read(done) {
      const seen = changes;
      later(() => {
        if (changes > seen || !reading.painted) window.meter.read(done);
        else done({ script: reading.script, shown: reading.painted - reading.start });
      }, 100);
    },
  };
}
