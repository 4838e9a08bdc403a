/** Small choices that belong to this browser rather than to the account. */

import { effect, type Signal, signal } from "@preact/signals";

export type Theme = "system" | "light" | "dark";

/** A value kept in localStorage, and in step across tabs. A new shape needs a new version. */
export function deviceSetting<T>(name: string, initial: T): Signal<T> {
  const key = `postil.v1.${name}`;
  function read(): T {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  }
  const setting = signal(read());
  effect(() => {
    const text = JSON.stringify(setting.value);
    try {
      localStorage.setItem(key, text);
    } catch {
      // Storage is full or switched off. The choice then lasts as long as the tab.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key) setting.value = read();
  });
  return setting;
}

export const theme = deviceSetting<Theme>("theme", "system");

/** Single-key shortcuts get in the way of speech input, so they can be switched off. */
export const shortcutsOn = deviceSetting("shortcuts", true);
