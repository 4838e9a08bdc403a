/** The citations in a PDF's text, each with the entries of the reference list that it means. */

import type { Span } from "../../../shared/anchor/fold";
import type { ReferenceList } from "../../../shared/citations";
import type { PdfText } from "./pdf-text";

export interface CitationSpan extends Span {
  entries: number[];
}

/** TeX's accents stand apart from their letters, and are dropped so that "M¨uller" is one word. */
function withoutAccents(text: string): { plain: string; offsets: number[] } {
  const kept = [...text.matchAll(/[^`´ˆ˜¯˘˙¨˚˝ˇ¸]/g)];
  const plain = kept.map(([character]) => character).join("");
  return { plain: plain.replaceAll("ı", "i"), offsets: kept.map(({ index }) => index) };
}

/** Numbers raised after a word or a stop, as journals set them. After one letter it is a power. */
function raisedNumbers(pdf: PdfText, list: ReferenceList): CitationSpan[] {
  const raised: Span[] = [];
  for (const { start, end, item, line } of pdf.spans) {
    const isRaised = item.size < 0.85 * line.size && item.y > line.baseline + 0.15 * line.size;
    if (!isRaised || item.angle) continue;
    const last = raised.at(-1);
    if (last && start - last.end < 2) last.end = end;
    else raised.push({ start, end });
  }
  return raised
    .filter(({ start }) =>
      /(?:\p{L}{4}|[.,;])$/u.test(pdf.text.slice(Math.max(0, start - 4), start)),
    )
    .map((span) => ({
      ...span,
      entries: list.entriesOfNumbers(pdf.text.slice(span.start, span.end)),
    }))
    .filter(({ entries }) => entries.length > 0);
}

export function citationsOf(pdf: PdfText, list: ReferenceList): CitationSpan[] {
  const { plain, offsets } = withoutAccents(pdf.text);
  const byStart = new Map<number, CitationSpan>();
  for (const { start, end, entry } of list.citationsIn(plain)) {
    const entries = [...(byStart.get(start)?.entries ?? []), entry];
    const span = { start: offsets[start] as number, end: (offsets[end - 1] as number) + 1 };
    byStart.set(start, { ...span, entries });
  }
  // Where citations have brackets, a raised number marks a footnote.
  return byStart.size > 0 ? [...byStart.values()] : raisedNumbers(pdf, list);
}
