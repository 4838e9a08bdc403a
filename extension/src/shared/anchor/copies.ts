/** Places a quote whose passage the page said twice, or nearly. Its context then runs into the
 * paragraphs around it, and those tell the copies apart even after others have come between. */

import type { Quote } from "../model/rows";
import { breaksBetween, type Folded, fold, placesOf, type Span } from "./fold";

/** In folded characters: the neighbouring paragraphs are looked for in pieces of this length. */
const PIECE_LENGTH = 32;
const SHORTEST_PIECE = 6;
/** A piece that stands in more places than this tells none of them. */
const MOST_PLACES = 3;
/** A few paragraphs. */
const REACH = 3000;
/** Less than this, as in a heading, would too easily turn up in new text. */
export const SHORTEST_PASSAGE = 24;
/** This share of the neighbours shows where the passage stood, though it is reworded or gone. */
const SURE_SHARE = 0.75;

export const PARAGRAPH_BREAK = "\n\n";

interface Piece extends Span {
  words: string;
  weight: number;
}

/** The quote with only the context that its own paragraph gives. */
export function withinParagraph({ prefix, exact, suffix }: Quote): Quote {
  return {
    prefix: prefix.split(PARAGRAPH_BREAK).at(-1) as string,
    exact,
    suffix: suffix.split(PARAGRAPH_BREAK)[0] as string,
  };
}

/** Where the page now has pieces of these paragraphs, and what all the pieces weigh. The nearest
 * paragraph comes first. Those beyond another copy are that copy's neighbours. */
function findPieces(page: Folded, paragraphs: string[], passage: string) {
  const piece = new RegExp(`.{${SHORTEST_PIECE},${PIECE_LENGTH}}`, "g");
  const found: Piece[] = [];
  let onOffer = 0;
  const texts = paragraphs.map((one) => fold(one).text);
  const own = texts.includes(passage) ? texts.slice(0, texts.indexOf(passage)) : texts;
  for (const words of new Set(own.flatMap((text) => text.match(piece) ?? []))) {
    const places = placesOf(page.text, words);
    if (passage.includes(words) || places.length > MOST_PLACES) continue;
    const weight = words.length / Math.max(1, places.length) ** 2;
    onOffer += weight;
    found.push(...places.map((place) => ({ ...place, words, weight })));
  }
  return { found: found.sort((one, other) => one.start - other.start), onOffer };
}

function weightBetween(pieces: Piece[], from: number, to: number): number {
  const within = pieces.filter(({ start, end }) => start >= from && end <= to);
  const weights = new Map(within.map(({ words, weight }) => [words, weight]));
  return [...weights.values()].reduce((sum, weight) => sum + weight, 0);
}

/** The part of the folded text in which to look for the quote. Null if its paragraph is gone, or
 * its copy is in doubt. */
export function regionByNeighbours(page: Folded, quote: Quote): Span | null {
  const own = withinParagraph(quote);
  const passage = [own.prefix, own.exact, own.suffix].map((part) => fold(part).text).join("");
  const isEdge = (at: number) =>
    at === 0 || at === page.text.length || breaksBetween(page, at - 1, at);
  const copies = placesOf(page.text, passage).filter(
    ({ start, end }) =>
      (own.prefix === quote.prefix || isEdge(start)) &&
      (own.suffix === quote.suffix || isEdge(end)),
  );
  const before = findPieces(page, quote.prefix.split(PARAGRAPH_BREAK).reverse().slice(1), passage);
  const after = findPieces(page, quote.suffix.split(PARAGRAPH_BREAK).slice(1), passage);

  /** A neighbour counts for the nearest copy only. */
  function withSupport({ start, end }: Span) {
    const from = Math.max(start - REACH, copies.findLast((one) => one.end <= start)?.end ?? 0);
    const to = Math.min(end + REACH, copies.find((one) => one.start >= end)?.start ?? end + REACH);
    const sides = [weightBetween(before.found, from, start), weightBetween(after.found, end, to)];
    return { start, end, support: sides.reduce((a, b) => a + b), twoSided: sides.every(Boolean) };
  }
  const ranked = (spans: Span[]) => spans.map(withSupport).sort((a, b) => b.support - a.support);

  const room = 2 * passage.length;
  const gaps = [
    ...before.found.map(({ end: start }) => ({
      start,
      end: Math.min(
        start + REACH,
        after.found.find((one) => one.start >= start)?.start ?? start + room,
      ),
    })),
    ...(before.onOffer ? [] : after.found).map(({ start: end }) => ({
      start: Math.max(0, end - room),
      end,
    })),
  ].filter((gap) => !copies.some(({ start, end }) => start < gap.end && end > gap.start));
  const [gap] = ranked(gaps);
  const [copy, rival] = ranked(copies);
  const isSure = gap && gap.support >= SURE_SHARE * (before.onOffer + after.onOffer);
  const isShort = passage.length < SHORTEST_PASSAGE;
  if (isSure && (!copy || (gap.twoSided && gap.support > copy.support))) {
    return isShort ? null : gap;
  }
  if (!copy || rival?.support === copy.support) return null;
  return copy.support || !isShort ? copy : null;
}
