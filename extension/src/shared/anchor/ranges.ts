/** Turns a range of a page into a quote, and quotes back into ranges. */

import type { Quote } from "../model/rows";
import { fold } from "./fold";
import { matchQuote } from "./match";
import { type PageRegion, rangeOf, readText, spanOf } from "./page-text";
import { describeSpan } from "./quote";

/** A match this good in the first scope is kept without reading the wider one. */
const CONVINCING = 0.9;
/** The wider scope must do this much better, as it may hold the abstract again, in a citation. */
const CLEARLY_BETTER = 0.2;

/** Null if the range covers no word or formula of the scope. */
export function describeRange(scope: PageRegion, range: Range): Quote | null {
  const page = readText(scope);
  const span = spanOf(page, range);
  return span && describeSpan(fold(page.text), span);
}

function finderIn(scope: PageRegion): (quote: Quote) => { range: Range | null; score: number } {
  const page = readText(scope);
  const folded = fold(page.text);
  return (quote) => {
    const match = matchQuote(folded, quote);
    return { range: match && rangeOf(page, match), score: match?.score ?? 0 };
  };
}

/** Each quote's range, or null for one that is gone. `wider` is searched too, but second. */
export function locateQuotes(
  scope: PageRegion,
  quotes: Quote[],
  wider?: PageRegion,
): (Range | null)[] {
  if (!quotes.length) return [];
  const find = finderIn(scope);
  let findWider: typeof find | undefined;
  return quotes.map((quote) => {
    const near = find(quote);
    if (!wider || near.score >= CONVINCING) return near.range;
    findWider ??= finderIn(wider);
    const far = findWider(quote);
    return far.score > near.score + CLEARLY_BETTER ? far.range : near.range;
  });
}
