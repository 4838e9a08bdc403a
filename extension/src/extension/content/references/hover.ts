/** Shows a citation's card when the pointer rests on it. */

import { referenceOfLink, referencesCitedIn } from "../../../shared/sites/cited-references";
import { type PageReference, readReferences } from "../../../shared/sites/reference-list";
import { isFrameInUse, isFrameOpen, openFrame } from "../controls/frame";
import { onUser } from "../elements";
import { CITATION_MARKUP, selectedRange } from "../pointing";
import { callWorker } from "../rpc";
import { asMentioned } from "./mentioned";

const REST_MS = 350;

function referencesAt(marker: Element, { x, y }: MouseEvent): PageReference[] {
  const references = readReferences(document);
  if (marker instanceof HTMLAnchorElement)
    return [referenceOfLink(marker, references) ?? []].flat();
  // In "(Smith, 2020)" only the year may be a link.
  const caret = document.caretPositionFromPoint(x, y);
  if (!(caret?.offsetNode instanceof Text) || !caret.offsetNode.length) return [];
  const letter = new Range();
  letter.setStart(caret.offsetNode, Math.min(caret.offset, caret.offsetNode.length - 1));
  letter.setEnd(caret.offsetNode, letter.startOffset + 1);
  return referencesCitedIn(letter, references) ?? [];
}

export function showCardsOnHover(first: MouseEvent): void {
  let latest = first;
  let resting: number | undefined;
  let shown = "";
  const markerOf = ({ target }: Event) => (target as Element).closest?.(CITATION_MARKUP);

  async function show(event: MouseEvent): Promise<void> {
    const marker = markerOf(event);
    if (!marker?.matches(":hover") || isFrameInUse() || selectedRange()) return;
    const works = referencesAt(marker, event).map(asMentioned);
    const key = JSON.stringify(works);
    if (!works.length || (key === shown && isFrameOpen())) return;
    const { frame } = await callWorker("page.cite", { works, hasList: true });
    if (!frame || markerOf(latest) !== marker || isFrameInUse()) return;
    shown = key;
    openFrame(frame, marker, "hover");
  }

  function wait(event: MouseEvent): void {
    latest = event;
    clearTimeout(resting);
    if (event.buttons || !markerOf(event)) return;
    resting = window.setTimeout(() => show(event).catch(console.debug), REST_MS);
  }

  onUser(document, "pointermove", wait);
  onUser(document, "pointerdown", wait);
  wait(first);
}
