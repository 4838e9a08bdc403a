/** Leads from a highlight to its note, and from a note to its highlight. */

import type { HighlightRange, Painter } from "../../../shared/anchor";
import { openNotes } from "../controls/actions";
import { isOurs, onUser } from "../elements";
import type { HostPage } from "../host-page";
import type { PagePaper } from "../page-papers";
import { selectedRange } from "../pointing";

export type Placed = HighlightRange & { pagePaper: PagePaper };

const CONTROLS = "a[href], button, input, select, textarea, summary";

export function openNotesOnClick(
  page: HostPage,
  painter: Painter,
  find: (note: string | undefined) => Placed | undefined,
): void {
  let opened: string | undefined;
  onUser(document, "click", (event) => {
    if (isOurs(event) || selectedRange() || (event.target as Element).closest?.(CONTROLS)) return;
    const ids = painter.idsAt(event.clientX, event.clientY);
    // Where highlights overlap, each click goes on to the next.
    opened = ids[(ids.indexOf(opened ?? "") + 1) % ids.length];
    painter.emphasise(opened ?? null);
    const highlightRange = find(opened);
    if (highlightRange) openNotes(page, highlightRange.pagePaper, highlightRange);
  });
}

export function scrollToRange(range: Range): void {
  const start = range.startContainer;
  const holder = start instanceof Element ? start : start.parentElement;
  holder?.closest("details")?.setAttribute("open", "");
  const isInView = ({ top, bottom } = range.getBoundingClientRect()) =>
    top >= 0 && bottom <= innerHeight;
  // The first moves any scrolling box around it. The second is for a holder taller than the window.
  if (!isInView()) holder?.scrollIntoView({ block: "center", behavior: "instant" });
  if (!isInView()) scrollBy(0, range.getBoundingClientRect().top - innerHeight / 3);
}
