import { createContext } from "preact";

/** Gives the keys that were typed before the editor could take the keyboard. */
export const TypedAhead = createContext<(() => Promise<string | null>) | null>(null);

/** Puts text that arrives late before whatever has been typed since. Gives the whole, if any came. */
export async function insertBeforeTyping(
  area: HTMLTextAreaElement,
  arriving: Promise<string | null>,
) {
  let start: number | undefined;
  const noteStart = () => {
    start ??= area.selectionStart;
  };
  area.addEventListener("beforeinput", noteStart, { once: true });
  const text = await arriving;
  if (!text) return null;
  const caret = area.selectionStart;
  area.setRangeText(text, start ?? caret, start ?? caret);
  area.setSelectionRange(caret + text.length, caret + text.length);
  return area.value;
}
