/** What the user can ask for from within the page.
 *
 * Each sends its message before it awaits anything, as the side panel opens only during a click. */

import type { Stroke } from "../anchor";
import type { Colour } from "../store/rows";
import type { Float } from "./float";
import { openFrame } from "./frame";
import type { Passage } from "./highlighter/passage";
import type { HostPage } from "./host-page";
import type { Subject } from "./subjects";
import { toast } from "./toast";
import { ask } from "./worker";

const explain = (error: Error) => toast(error.message);

/** A page may cover a button with a decoy that lets the click through. */
export function unlessCovered(float: Float, action: () => void): void {
  if (float.isCovered) toast("This page covers Postil's button, so the click was ignored.");
  else action();
}

export function save(page: HostPage, { paper }: Subject): void {
  ask("page.save", { paper }).then(() => page.update("library"), explain);
}

export function highlight(page: HostPage, passage: Passage, colour: Colour, write: boolean): void {
  const { subject, range, quote } = passage;
  const selected = String(getSelection());
  page.choose(subject);
  ask("page.highlight", { paper: subject.paper, quote, colour, write }).then(({ frame }) => {
    // The user may have gone on to select something else.
    if (String(getSelection()) === selected) getSelection()?.removeAllRanges();
    if (frame) openFrame(frame, range);
    return page.update("library");
  }, explain);
}

export function openNotes(page: HostPage, subject: Subject, at?: Stroke): void {
  page.choose(subject);
  ask("page.open", { paper: subject.paper, note: at?.id ?? null }).then(
    ({ frame }) => frame && openFrame(frame, at?.range ?? subject.entry?.label ?? null),
    explain,
  );
}
