/** Finds a quote in a text. Pure: strings in, offsets out. */

import search from "approx-string-match";
import type { Quote } from "../model/rows";
import { PARAGRAPH_BREAK, regionByNeighbours, withinParagraph } from "./copies";
import { type Candidate, withAdjustedEdges } from "./edges";
import { atWordEdge, blanked, type Folded, fold, placesOf, type Span, wordAround } from "./fold";

/** A place earns one point for each folded character that agrees with the quote or its context.
 * An error costs more than a character earns, so that unrelated text scores about nothing. */
const ERROR_COST = 2;
/** How much of a quote may differ. More finds heavier rewordings, and more look-alikes. */
const MAX_ERROR_RATE = 0.3;
/** Up to this rate a change is one of spelling. Beyond it, whole words must have survived, so
 * that "increases" is never found in "decreases". */
const SPELLING_ERROR_RATE = 1 / 8;
const SURVIVING_WORDS = 0.6;
/** The floor, as a share of the points on offer. A long quote reaches it alone. A short one needs
 * about one side of its context, since its words may well recur where it never stood. */
const FLOOR_SHARE = 0.42;
const FLOOR_POINTS = 32;
/** A quote shorter than this needs a little of both sides: when its sentence is deleted, the next
 * one often begins with the same "We" or "This". */
const TELLING_LENGTH = 8;
const SIDE_POINTS = 6;
/** A rival this close makes the choice a guess, and a guess is worse than "not on this page". */
const WINNING_MARGIN = 4;

export interface Match extends Span {
  /** The share of the points on offer that it earned, up to 1. */
  score: number;
}

/** Points for how far `context` agrees with the text that leads away from a place's edge. */
function agreement(context: string, text: string, edge: number, step: 1 | -1): number {
  const at = (from: string, origin: number, distance: number) =>
    from[step > 0 ? origin + distance : origin - 1 - distance];
  const contextEdge = step > 0 ? 0 : context.length;
  const reach = Math.ceil(context.length * (1 + 1 / ERROR_COST));
  const errors = Array.from({ length: reach + 1 }, (_, distance) => distance);
  let best = 0;
  for (let used = 1; used <= context.length; used++) {
    const wanted = at(context, contextEdge, used - 1);
    let diagonal = used - 1;
    let left = used;
    let fewest = used;
    for (let distance = 1; distance <= reach; distance++) {
      const above = errors[distance] as number;
      const differs = wanted === at(text, edge, distance - 1) ? 0 : 1;
      left = Math.min(diagonal + differs, above + 1, left + 1);
      errors[distance] = left;
      diagonal = above;
      fewest = Math.min(fewest, left);
    }
    best = Math.max(best, used - ERROR_COST * fewest);
    if (context.length - ERROR_COST * fewest <= best) break;
  }
  return best;
}

function survivingShare(exact: Folded, found: string): number {
  let surviving = 0;
  for (let offset = 0; offset < exact.text.length; ) {
    const { end } = wordAround(exact, offset);
    if (found.includes(exact.text.slice(offset, end))) surviving += end - offset;
    offset = end;
  }
  return surviving / exact.text.length;
}

/** The search reports only its closest matches, which may be look-alikes elsewhere. So the text
 * around the closest match of the quote with its context is searched as well. */
function rewordedPlaces(text: string, exact: Folded, prefix: string, suffix: string): Candidate[] {
  const closest = (pattern: string, start: number, end: number) =>
    search(text.slice(start, end), pattern, Math.floor(pattern.length * MAX_ERROR_RATE)).map(
      (found) => ({ start: start + found.start, end: start + found.end, errors: found.errors }),
    );
  const passages = closest(prefix + exact.text + suffix, 0, text.length);
  return [{ start: 0, end: text.length }, ...passages]
    .flatMap(({ start, end }) => closest(exact.text, start, end))
    .filter(
      ({ start, end, errors }) =>
        errors <= exact.text.length * SPELLING_ERROR_RATE ||
        survivingShare(exact, text.slice(start, end)) >= SURVIVING_WORDS,
    );
}

/** Folding drops the brackets, full stop and markup at a quote's ends. This takes them back. */
function inSource(page: Folded, exact: Folded, { start, end }: Span): Span {
  const span = { start: page.starts[start] as number, end: page.ends[end - 1] as number };
  const before = page.source.slice(page.ends[start - 1] ?? 0, span.start);
  const after = page.source.slice(span.end, page.starts[end]);
  const leading = exact.source.slice(0, exact.starts[0]).trimStart();
  const trailing = exact.source.slice(exact.ends.at(-1)).trimEnd();
  const marks = (text: string, found: RegExpMatchArray | null) =>
    Math.min(text.replace(/\\[a-z]+|[\s*_{}\\]/gi, "").length, found?.[0].length ?? 0);
  span.start -= before.endsWith(leading)
    ? leading.length
    : marks(leading, before.match(/[^\s\w]*$/));
  span.end += after.startsWith(trailing)
    ? trailing.length
    : marks(trailing, after.match(/^[^\s\w\\]*/));
  return span;
}

/** The places where the quote nearly occurs, and the best of them if it passes the floor. */
function rankPlaces(page: Folded, quote: Quote) {
  const exact = fold(quote.exact);
  const prefix = fold(quote.prefix).text;
  const suffix = fold(quote.suffix).text;
  const { length } = exact.text;
  const onOffer = prefix.length + length + suffix.length;
  const points = ({ start, end, errors }: Candidate) => {
    const before = agreement(prefix, page.text, start, -1);
    const after = agreement(suffix, page.text, end, 1);
    const oneSided =
      before < Math.min(SIDE_POINTS, prefix.length) || after < Math.min(SIDE_POINTS, suffix.length);
    return oneSided && length < TELLING_LENGTH ? 0 : before + length - ERROR_COST * errors + after;
  };
  const wholeWords = ({ start, end }: Span) => atWordEdge(page, start) && atWordEdge(page, end);
  const unchanged = placesOf(page.text, exact.text).map((place) => ({ ...place, errors: 0 }));
  const ranked = [...unchanged, ...rewordedPlaces(page.text, exact, prefix, suffix)]
    .filter((place) => onOffer > length || place.errors > 0 || wholeWords(place))
    .map((place) => ({ ...place, points: points(place) }))
    .sort((one, other) => other.points - one.points);
  const floor = Math.max(FLOOR_SHARE * onOffer, Math.min(FLOOR_POINTS, onOffer));
  const best = ranked.find(({ points }) => points >= floor);
  return { best, ranked, onOffer, folded: { prefix, exact, suffix } };
}

/** Whether any place would pass for the quote, be it in doubt or not. */
export const hasPlaceFor = (page: Folded, quote: Quote) => !!rankPlaces(page, quote).best;

function intactPlace(page: Folded, quote: Quote): Match | null {
  const exact = fold(quote.exact);
  const [prefix, suffix] = [fold(quote.prefix).text, fold(quote.suffix).text];
  const intact = prefix || suffix ? page.text.indexOf(prefix + exact.text + suffix) : -1;
  if (intact < 0) return null;
  const start = intact + prefix.length;
  return { ...inSource(page, exact, { start, end: start + exact.text.length }), score: 1 };
}

function bestPlace(page: Folded, quote: Quote): Match | null {
  const { best, ranked, onOffer, folded } = rankPlaces(page, quote);
  if (!best) return null;
  const rival = ranked.find(({ start, end }) => end <= best.start || start >= best.end);
  if (rival && best.points - rival.points < WINNING_MARGIN) return null;
  const span = best.errors ? withAdjustedEdges(page, folded, best) : best;
  return { ...inSource(page, folded.exact, span), score: best.points / onOffer };
}

/** The quote's place in the page's source text, or null if it is gone or its place is in doubt. */
export function matchQuote(page: Folded, quote: Quote): Match | null {
  if (!fold(quote.exact).text) return null;
  const intact = intactPlace(page, quote);
  if (intact) return intact;
  if (![quote.prefix, quote.suffix].some((context) => context.includes(PARAGRAPH_BREAK))) {
    return bestPlace(page, quote);
  }
  const region = regionByNeighbours(page, quote);
  if (!region) return null;
  const rest = [
    { start: 0, end: region.start },
    { start: region.end, end: page.text.length },
  ];
  const [there, own] = [blanked(page, ...rest), withinParagraph(quote)];
  return intactPlace(there, own) ?? bestPlace(there, own);
}
