/** Decides where a reworded quote starts and ends. Edit distance is careless there: it takes in
 * the neighbours of a deleted last word, and gives up on one that follows an insertion. */

import { atWordEdge, type Folded, type Span, wordAround } from "./fold";

/** This many agreeing characters in a row are no accident. */
const RUN = 6;
/** How far an insertion may have pushed an edge beyond the closest match. */
const REACH = 40;

export interface Candidate extends Span {
  errors: number;
}

interface FoldedQuote {
  prefix: string;
  exact: Folded;
  suffix: string;
}

/** The offset nearest to `guess` at which these two texts still meet. */
function seam(page: Folded, before: string, after: string, guess: number): number | undefined {
  if (before.length + after.length < RUN) return undefined;
  for (let distance = 0; distance <= REACH; distance++) {
    const found = [guess - distance, guess + distance].find(
      (at) => at >= 0 && page.text.endsWith(before, at) && page.text.startsWith(after, at),
    );
    if (found !== undefined && atWordEdge(page, found)) return found;
  }
  return undefined;
}

/** The part of a place from its first run of the quote's characters to its last, in whole words. */
function surviving(page: Folded, exact: string, place: Candidate): Span {
  const run = Math.min(RUN, exact.length >> 1);
  const head = exact.slice(0, place.errors + 2 * run);
  const tail = exact.slice(-head.length);
  let { start, end } = place;
  while (start < end && !head.includes(page.text.slice(start, start + run))) start++;
  while (end > start && !tail.includes(page.text.slice(end - run, end))) end--;
  if (start === end) return place;
  const first = wordAround(page, start);
  const last = wordAround(page, end - 1);
  return {
    start: start - first.start <= first.end - start ? first.start : first.end,
    end: last.end - end <= end - last.start ? last.end : last.start,
  };
}

export function withAdjustedEdges(page: Folded, quote: FoldedQuote, place: Candidate): Span {
  const { prefix, exact, suffix } = quote;
  const firstWord = exact.text.slice(0, wordAround(exact, 0).end);
  const lastWord = exact.text.slice(wordAround(exact, exact.text.length - 1).start);
  const core = surviving(page, exact.text, place);
  const start = prefix && seam(page, prefix.slice(-RUN), firstWord, place.start);
  const end = suffix && seam(page, lastWord, suffix.slice(0, RUN), place.end);
  const span = { start: start || core.start, end: end || core.end };
  return span.start < span.end ? span : place;
}
