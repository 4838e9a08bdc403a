/** A stretch of the search results around the reader's place. Results can shift under a pass,
 * since saving a paper drops it from "-is:saved", so each new stretch is lined up by paper. */

import type { Paper } from "../../store/rows";
import { boundsOf, type Mark, type Scope } from "./run";

/** How far a stretch runs each way. The reader cannot shift the results by more between two. */
const REACH = 50;
/** A new stretch is fetched this close to an end, well before it is needed. */
const MARGIN = 10;

export interface Reel {
  offset: number;
  papers: Paper[];
  total: number;
}

export interface Position {
  mark: Mark;
  reel: Reel | null;
}

export function stretchAround(index: number): { offset: number; limit: number } {
  const offset = Math.max(0, index - REACH);
  return { offset, limit: index + REACH - offset };
}

export function covers({ offset, papers, total }: Reel, index: number, margin = 0): boolean {
  const end = offset + papers.length;
  return (offset === 0 || index - margin >= offset) && (end >= total || index + margin < end);
}

export function needsStretch({ mark, reel }: Position): boolean {
  return !reel || !covers(reel, mark.index, MARGIN);
}

export function paperAt({ mark, reel }: Position): Paper | undefined {
  return reel?.papers[mark.index - reel.offset];
}

function locate(reel: Reel, paperId: string | null | undefined): number | null {
  const at = reel.papers.findIndex(({ id }) => id === paperId);
  return at < 0 ? null : reel.offset + at;
}

/** The place after a share's last paper is its end screen. */
function at(index: number, reel: Reel, scope: Scope): Position {
  const [first, end] = boundsOf(scope, reel.total);
  return { reel, mark: { index: Math.min(Math.max(index, first), end), paper: null } };
}

/** A reader who has outrun the stretch waits for the next one, and passes nothing unseen. */
export function step(old: Position, by: -1 | 1, scope: Scope): Position {
  const { mark, reel } = old;
  if (!reel || !(covers(reel, mark.index) || covers(reel, mark.index + by))) return old;
  return at(mark.index + by, reel, scope);
}

export function jump({ reel }: Position, to: Mark): Position {
  const index = reel && locate(reel, to.paper);
  return index === null ? { mark: to, reel: null } : { mark: { ...to, index }, reel };
}

export function lineUp(old: Position, fresh: Reel, scope: Scope): Position {
  const index = indexIn(fresh, old);
  if (index === null) return old;
  const papers = fresh.papers.slice(0, Math.max(index - fresh.offset, 0) + REACH);
  return at(index, { ...fresh, papers }, scope);
}

function indexIn(fresh: Reel, old: Position): number | null {
  const { mark, reel } = old;
  const shown = paperAt(old);
  const found = locate(fresh, shown?.id ?? mark.paper);
  // If the paper on the screen has left the results, the next step will line up by another.
  if (found !== null || shown) return found;
  if (!reel || mark.index !== reel.offset + reel.papers.length) return mark.index;
  const passed = reel.papers.map(({ id }) => locate(fresh, id)).findLast((index) => index !== null);
  return passed === undefined ? fresh.offset : passed + 1;
}
