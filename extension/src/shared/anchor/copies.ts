/** Tells apart the copies of a passage that a page repeats, once paragraphs have come between it
 * and its context. */

import { breaksBetween, type Folded, type Span } from "./fold";

/** In folded characters. The far end of a context is what made it unique. */
const END_LENGTH = 24;
/** A few paragraphs. */
const REACH = 3000;

function onlyPlace(text: string, words: string): number | null {
  const at = text.indexOf(words);
  return words.length === END_LENGTH && at >= 0 && at === text.lastIndexOf(words) ? at : null;
}

/** The first copy after the prefix's far end, and the last before the suffix's, if they agree.
 * `copies` are in the page's order. */
export function copyBetween(
  page: Folded,
  copies: Span[],
  prefix: string,
  suffix: string,
): Span | null {
  const from = onlyPlace(page.text, prefix.slice(0, END_LENGTH));
  const to = onlyPlace(page.text, suffix.slice(-END_LENGTH));
  const after = from === null ? undefined : copies.find(({ start }) => start > from);
  const before = to === null ? undefined : copies.findLast(({ end }) => end <= to);
  const copy = after ?? before;
  if (!copy || (before && before !== copy)) return null;
  const [start, end] = [from ?? copy.start, to === null ? copy.end : to + END_LENGTH];
  const isNear = start <= copy.start && copy.end <= end && end - start < REACH;
  return isNear && breaksBetween(page, start, end - 1) ? copy : null;
}
