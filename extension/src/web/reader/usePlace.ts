/** Where the person stopped reading, kept for their other devices. */

import { useEffect, useRef } from "preact/hooks";
import type { Json } from "../../shared/model/rows";
import { useClient } from "../../shared/ui/base";
import { place, withQuery } from "../router";
import type { PdfView, ReadingPlace } from "./pdf-view";

const PAUSE_MS = 1500;
const INPUTS = ["wheel", "pointerdown", "keydown"];

export const placeKey = (sha256: string) => `reader-place:${sha256}`;

/** The page that the address asks for. */
export const linkedPage = () =>
  Number.parseInt(place.peek().query.get("page") ?? "", 10) || undefined;

export function asPlace(value: Json | undefined): ReadingPlace | null {
  const { page, down } = (value ?? {}) as Partial<ReadingPlace>;
  return Number.isInteger(page) && typeof down === "number" ? { page: page as number, down } : null;
}

/** Until the person moves, the view follows `stored`, which a sync may bring late. Only their own
 * moves are stored, so that a device that was merely opened does not overwrite a newer place. */
export function usePlace(view: PdfView, sha256: string, stored: ReadingPlace | null): void {
  const client = useClient();
  const linked = linkedPage() || place.peek().query.has("note");
  const state = useRef({ touched: false, linked, known: JSON.stringify(stored) }).current;

  useEffect(() => {
    if (!stored || state.touched || state.linked || state.known === JSON.stringify(stored)) return;
    state.known = JSON.stringify(stored);
    view.goTo(stored);
  }, [stored?.page, stored?.down]);

  useEffect(() => {
    let timer = 0;
    let unsaved: ReadingPlace | null = null;
    function save() {
      clearTimeout(timer);
      const args = { id: placeKey(sha256), value: unsaved };
      // A place is not worth an error message.
      if (unsaved) client.mutate([{ name: "preference.set", args }]).catch(() => undefined);
      unsaved = null;
    }
    function onScroll() {
      if (!state.touched) return;
      // A reload must come back here, and not to where a link once led.
      const plain = withQuery({ page: null, note: null, find: null });
      if (location.pathname + location.search !== plain) history.replaceState(null, "", plain);
      unsaved = view.place;
      clearTimeout(timer);
      timer = window.setTimeout(save, PAUSE_MS);
    }
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true, capture: true };
    for (const type of INPUTS)
      addEventListener(type, () => Object.assign(state, { touched: true }), options);
    view.container.addEventListener("scroll", onScroll, options);
    document.addEventListener("visibilitychange", save, options);
    return () => {
      listening.abort();
      save();
    };
  }, []);
}
