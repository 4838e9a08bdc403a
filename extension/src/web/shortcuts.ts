import { useLayoutEffect, useRef } from "preact/hooks";
import { shortcutsOn } from "./device-settings";

/** By chord: "j", "J", "shift+ArrowUp", "alt+ArrowDown", or a sequence such as "g l". */
export type Bindings = Record<string, (() => unknown) | false | undefined>;

const SEQUENCE_MS = 1500;
const layers: { current: Bindings }[] = [];
let sequenceStarted = Number.NEGATIVE_INFINITY;

/** Binds keys for as long as the component is mounted. */
export function useShortcuts(bindings: Bindings): void {
  const layer = useRef(bindings);
  layer.current = bindings;
  useLayoutEffect(() => {
    if (layers.push(layer) === 1) addEventListener("keydown", dispatch);
    return () => {
      layers.splice(layers.indexOf(layer), 1);
      if (layers.length === 0) removeEventListener("keydown", dispatch);
    };
  }, []);
}

/** Whether keys and pasted text are meant for a field or a dialog, and not for the page. */
export function isTyping({ target }: Event): boolean {
  const field = "input:not([type=checkbox]), textarea, select, [contenteditable]";
  const inField = target instanceof Element && target.closest(field) !== null;
  return inField || document.querySelector("dialog[open]") !== null;
}

function chordOf({ key, altKey, shiftKey }: KeyboardEvent): string {
  const named = key.length > 1;
  return `${altKey ? "alt+" : ""}${named && shiftKey ? "shift+" : ""}${key}`;
}

function dispatch(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || isTyping(event)) return;
  if (event.key.length === 1 && !shortcutsOn.value) return;
  const pressesControl = (event.target as Element).matches?.("button, input, summary");
  if (event.key === " " && pressesControl) return;

  const inSequence = event.timeStamp - sequenceStarted < SEQUENCE_MS;
  const chord = inSequence ? `g ${chordOf(event)}` : chordOf(event);
  sequenceStarted = chord === "g" ? event.timeStamp : Number.NEGATIVE_INFINITY;
  const action = layers.findLast((layer) => layer.current[chord])?.current[chord];
  if (!action) return;
  event.preventDefault();
  action();
}
