import type { Quote } from "../model/rows";
import { firstIndex } from "./bisect";
import { breaksBetween, type Folded, type Span, wordAround } from "./fold";

/** In folded characters. Words that the page repeats get more, which raises the floor: should
 * they be deleted, their twin must not pass for them. */
const CONTEXT_LENGTHS = [36, 72, 144];
/** In source characters, which a formula or a row of dots can make far more. */
const MAX_CONTEXT = 400;

/** Less than this, as in a heading, would too easily turn up in new text. */
const SHORTEST_PASSAGE = 24;

function collapseSpaces(text: string): string {
  return text.replace(/\s+/g, " ");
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

  const around = (length: number): Span => {
    let from = wordAround(page, Math.max(0, first - length)).start;
    let to = wordAround(page, Math.min(text.length - 1, last + length)).end;
    while (start - (starts[from] as number) > MAX_CONTEXT) from++;
    while ((ends[to - 1] as number) - end > MAX_CONTEXT) to--;
    return { start: from, end: to };
  };
  const isUnique = (passage: Span) => {
    const words = text.slice(passage.start, passage.end);
    return text.indexOf(words) === text.lastIndexOf(words);
  };
  // A page's other paragraphs come and go.
  const breaksAt = (at: number) => breaksBetween(page, at - 1, at);
  const inParagraph = (passage: Span): Span[] => {
    let [from, to] = [first, last + 1];
    while (from > passage.start && !breaksAt(from)) from--;
    while (to < passage.end && !breaksAt(to)) to++;
    return to - from < SHORTEST_PASSAGE ? [] : [{ start: from, end: to }];
  };
  const passages = CONTEXT_LENGTHS.slice(isUnique({ start: first, end: last + 1 }) ? 0 : 1).map(
    around,
  );
  const passage =
    [...passages.flatMap(inParagraph), ...passages].find(isUnique) ?? (passages[0] as Span);
  return {
    exact: collapseSpaces(source.slice(start, end)),
    prefix: collapseSpaces(source.slice(starts[passage.start], start)),
    suffix: collapseSpaces(source.slice(end, ends[passage.end - 1])),
  };
}
