import type { Quote } from "../model/rows";
import { firstIndex } from "./bisect";
import { PARAGRAPH_BREAK, SHORTEST_PASSAGE } from "./copies";
import { blanked, breaksBetween, type Folded, type Span, wordAround } from "./fold";
import { hasPlaceFor } from "./match";

/** In folded characters. Words that the page repeats get more, which raises the floor: should
 * they be deleted, their twin must not pass for them. */
const CONTEXT_LENGTHS = [36, 72, 144];
/** In source characters, which a formula or a row of dots can make far more. */
const MAX_CONTEXT = 400;
/** For a passage that the page says twice. The server takes 1,000. */
const MAX_WIDE_CONTEXT = 800;

function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, " ");
}

function keepBreaks(text: string): string {
  return text.replace(/\s+/g, (spaces) => (/\n\s*\n/.test(spaces) ? PARAGRAPH_BREAK : " "));
}

/** Describes a span of the page's source text, widened to whole formulas. Null if it holds no
 * letter, digit or formula. */
export function describeSpan(page: Folded, span: Span): Quote | null {
  const { source, text, starts, ends } = page;
  const first = firstIndex(ends, (end) => end > span.start);
  const last = firstIndex(starts, (start) => start >= span.end) - 1;
  if (last < first) return null;
  const selected = source.slice(span.start, span.end);
  const start = Math.min(starts[first] as number, span.end - selected.trimStart().length);
  const end = Math.max(ends[last] as number, span.start + selected.trimEnd().length);

  const around = (length: number, most = MAX_CONTEXT): Span => {
    let from = wordAround(page, Math.max(0, first - length)).start;
    let to = wordAround(page, Math.min(text.length - 1, last + length)).end;
    while (start - (starts[from] as number) > most) from++;
    while ((ends[to - 1] as number) - end > most) to--;
    return { start: from, end: to };
  };
  const isUnique = (passage: Span) => {
    const words = text.slice(passage.start, passage.end);
    return text.indexOf(words) === text.lastIndexOf(words);
  };
  const quoteIn = (passage: Span, tidy = collapseSpaces): Quote => ({
    exact: collapseSpaces(source.slice(start, end)),
    prefix: tidy(source.slice(starts[passage.start], start)),
    suffix: tidy(source.slice(end, ends[passage.end - 1])),
  });
  const passages = CONTEXT_LENGTHS.slice(isUnique({ start: first, end: last + 1 }) ? 0 : 1).map(
    (length) => around(length),
  );
  const paragraph = { start: first, end: last + 1 };
  const breaksAt = (at: number) => breaksBetween(page, at - 1, at);
  while (paragraph.start > 0 && !breaksAt(paragraph.start)) paragraph.start--;
  while (paragraph.end < text.length && !breaksAt(paragraph.end)) paragraph.end++;
  if (paragraph.end - paragraph.start === text.length) {
    return quoteIn(passages.find(isUnique) ?? (passages[0] as Span));
  }

  // A page's other paragraphs come and go, so they are used only if one could pass for this one.
  const others = blanked(page, paragraph);
  const telling = passages
    .map((one) => ({
      start: Math.max(one.start, paragraph.start),
      end: Math.min(one.end, paragraph.end),
    }))
    .filter((one) => one.end - one.start >= SHORTEST_PASSAGE)
    .find((one) => isUnique(one) && !hasPlaceFor(others, quoteIn(one)));
  return telling
    ? quoteIn(telling)
    : quoteIn(around(MAX_WIDE_CONTEXT, MAX_WIDE_CONTEXT), keepBreaks);
}
