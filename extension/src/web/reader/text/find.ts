import { atWordEdge, fold, type Span } from "../../../shared/anchor/fold";
import type { PdfText } from "./pdf-text";

function* occurrences(text: string, wanted: string): Generator<Span> {
  if (!wanted) return;
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    yield { start: at, end: at + wanted.length };
  }
}

/** Case, accents, hyphens and ligatures make no difference. */
function* matches(pdf: PdfText, query: string): Generator<Span> {
  const wanted = fold(query);
  if (!wanted.text) return yield* occurrences(pdf.text, query.trim());
  const { folded } = pdf;
  const spaces = (text: string) => text.trim().split(/[\s-]+/).length;
  for (const { start, end } of occurrences(folded.text, wanted.text)) {
    const span = { start: folded.starts[start] as number, end: folded.ends[end - 1] as number };
    // Folding drops spaces too, and "heat" must not be found in "the atom".
    const crossesWords = spaces(pdf.text.slice(span.start, span.end)) > spaces(query);
    if (!crossesWords || (atWordEdge(folded, start) && atWordEdge(folded, end))) yield span;
  }
}

/** In the order of the pages. */
export function findText(pdf: PdfText, query: string): (Span & { page: number })[] {
  const found = [];
  for (const span of matches(pdf, query)) found.push({ ...span, page: pdf.pageAt(span.start) });
  return found.sort((a, b) => a.page - b.page);
}
