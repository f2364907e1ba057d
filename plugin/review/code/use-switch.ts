import type { App } from "obsidian";
import { useState } from "preact/hooks";

export interface Switch {
  on: boolean;
  toggle: () => void;
}

/** A way of looking at code, which this computer remembers. */
export function useSwitch(app: App, name: "side-by-side" | "hide-white-space"): Switch {
  const key = `pace-control:${name}`;
  const [on, set] = useState(() => app.loadLocalStorage(key) === true);
  return {
    on,
    toggle() {
      app.saveLocalStorage(key, !on || null);
      set(!on);
    },
  };
}
