/** A window of the search results around the reader's place. Results can shift during triage,
 * since saving a paper drops it from "-is:saved", so each new window is aligned by paper. */

import type { Paper } from "../../shared/model/rows";
import { type Bookmark, boundsOf, type TriageScope } from "./progress";

/** How far a window extends each way. The reader cannot shift the results by more between two. */
const REACH = 50;
/** A new window is fetched this close to an end, well before it is needed. */
const MARGIN = 10;

export interface ResultWindow {
  offset: number;
  papers: Paper[];
  total: number;
}

export interface Position {
  bookmark: Bookmark;
  loaded: ResultWindow | null;
}

export function windowAround(index: number): { offset: number; limit: number } {
  const offset = Math.max(0, index - REACH);
  return { offset, limit: index + REACH - offset };
}

export function covers(
  { offset, papers, total }: ResultWindow,
  index: number,
  margin = 0,
): boolean {
  const end = offset + papers.length;
  return (offset === 0 || index - margin >= offset) && (end >= total || index + margin < end);
}

export function needsWindow({ bookmark, loaded }: Position): boolean {
  return !loaded || !covers(loaded, bookmark.index, MARGIN);
}

export function paperAt({ bookmark, loaded }: Position): Paper | undefined {
  return loaded?.papers[bookmark.index - loaded.offset];
}

function locate(loaded: ResultWindow, paperId: string | null | undefined): number | null {
  const at = loaded.papers.findIndex(({ id }) => id === paperId);
  return at < 0 ? null : loaded.offset + at;
}

/** The place after a share's last paper is its end screen. */
function at(index: number, loaded: ResultWindow, scope: TriageScope): Position {
  const [first, end] = boundsOf(scope, loaded.total);
  return { loaded, bookmark: { index: Math.min(Math.max(index, first), end), paper: null } };
}

/** A reader who has outrun the window waits for the next one, and passes nothing unseen. */
export function step(old: Position, by: -1 | 1, scope: TriageScope): Position {
  const { bookmark, loaded } = old;
  if (!loaded || !(covers(loaded, bookmark.index) || covers(loaded, bookmark.index + by)))
    return old;
  return at(bookmark.index + by, loaded, scope);
}

export function jump({ loaded }: Position, to: Bookmark): Position {
  const index = loaded && locate(loaded, to.paper);
  return index === null ? { bookmark: to, loaded: null } : { bookmark: { ...to, index }, loaded };
}

export function align(old: Position, fresh: ResultWindow, scope: TriageScope): Position {
  const index = indexIn(fresh, old);
  if (index === null) return old;
  const papers = fresh.papers.slice(0, Math.max(index - fresh.offset, 0) + REACH);
  return at(index, { ...fresh, papers }, scope);
}

function indexIn(fresh: ResultWindow, old: Position): number | null {
  const { bookmark, loaded } = old;
  const shown = paperAt(old);
  const found = locate(fresh, shown?.id ?? bookmark.paper);
  // If the paper on the screen has left the results, the next step will align by another.
  if (found !== null || shown) return found;
  if (!loaded || bookmark.index !== loaded.offset + loaded.papers.length) return bookmark.index;
  const passed = loaded.papers
    .map(({ id }) => locate(fresh, id))
    .findLast((index) => index !== null);
  return passed === undefined ? fresh.offset : passed + 1;
}
