/** A stretch of the search results around the reader's place. Results can shift under a pass,
 * since saving a paper may drop it from "is:unread", so each new stretch is lined up by paper. */

import type { Paper } from "../../store/rows";
import type { Mark } from "./run";

export const REEL_LENGTH = 100;
/** A new stretch is fetched this close to an end, well before it is needed. */
const MARGIN = 10;

export interface Reel {
  offset: number;
  papers: Paper[];
  total: number;
}

export function offsetAround(index: number): number {
  return Math.max(0, index - REEL_LENGTH / 2);
}

/** Where the mark's paper now is, or null if this stretch lacks it. */
export function locate(reel: Reel, { paper }: Mark): number | null {
  const at = reel.papers.findIndex(({ id }) => id === paper);
  return at < 0 ? null : reel.offset + at;
}

export function covers({ offset, papers, total }: Reel, index: number, margin = 0): boolean {
  const end = offset + papers.length;
  return (offset === 0 || index - margin >= offset) && (end >= total || index + margin < end);
}

export function nearsEnd(reel: Reel, index: number): boolean {
  return !covers(reel, index, MARGIN);
}
