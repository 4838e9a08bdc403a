/** What the user can ask for from within the page.
 *
 * Each sends its message before it awaits anything, as the side panel opens only during a click. */

import type { HighlightRange } from "../../../shared/anchor";
import type { HostPage } from "../host-page";
import type { PagePaper } from "../page-papers";
import { callWorker } from "../rpc";
import type { Float } from "./float";
import { openFrame } from "./frame";
import { toast } from "./toast";

export const explain = (error: Error) => toast(error.message);

/** A page may cover a button with a decoy that lets the click through. */
export function unlessCovered(float: Float, action: () => void): void {
  if (float.isCovered) toast("This page covers Postil's button, so the click was ignored.");
  else action();
}

export function save(page: HostPage, { paper }: PagePaper): void {
  callWorker("page.save", { paper }).then(({ frame }) => {
    if (frame) openFrame(frame, null, "notice");
    return page.update("library");
  }, explain);
}

export function openNotes(page: HostPage, pagePaper: PagePaper, at?: HighlightRange): void {
  page.choose(pagePaper);
  callWorker("page.open", { paper: pagePaper.paper, note: at?.id ?? null }).then(
    ({ frame }) => frame && openFrame(frame, at?.range ?? pagePaper.entry?.label ?? null, "read"),
    explain,
  );
}
