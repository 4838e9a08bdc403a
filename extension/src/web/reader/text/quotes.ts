/** Turns a span of a PDF's text into a quote, and finds a quote from any version in a PDF. */

import { firstIndex } from "../../../shared/anchor/bisect";
import { fold, type Span } from "../../../shared/anchor/fold";
import { matchQuote } from "../../../shared/anchor/match";
import { describeSpan } from "../../../shared/anchor/quote";
import type { Quote } from "../../../shared/model/rows";
import type { PdfText } from "./pdf-text";

/** TeX draws an accent as a character of its own, before its letter. */
const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "´": "\u0301",
  ˆ: "\u0302",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  ˇ: "\u030c",
  "¸": "\u0327",
};
const ACCENTED = new RegExp(`([${Object.keys(ACCENTS).join("")}])([a-zA-Zı])`, "g");
/** In folded characters: this much must agree on each side of an interruption. */
const EDGE = 8;
/** In characters: about two pages of tables and figures. */
const LONGEST_INTERRUPTION = 10_000;
/** In a quote's context: what a PDF prints around its abstract, and the paper's record lacks. */
const BEFORE_ABSTRACT = /^.*\bA ?(?:bstract|BSTRACT)\b[\s.:—–-]*/s;
const AFTER_ABSTRACT = /\s(?:Key ?words|Index Terms|[1I]\.? I ?(?:ntroduction|NTRODUCTION))\b.*$/s;
const LAST_ABSTRACT_PAGE = 2;
const SURE_SCORE = 0.7;
const CLEARLY_BETTER = 0.03;

/** As a person would type it. */
export function readable(text: string): string {
  return text
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(ACCENTED, (_, accent, letter) => letter.replace("ı", "i") + ACCENTS[accent])
    .replace(/[\p{Cc}\u00ad]/gu, "")
    .normalize("NFC");
}

/** A drag seldom ends on the very letter, as the selectable text only nears the printed one. */
export function wholeWords({ text }: PdfText, { start, end }: Span): Span {
  const inWord = (at: number) =>
    at > 0 && /^[\p{sc=Latin}\p{sc=Cyrillic}]{2}$/u.test(text.slice(at - 1, at + 1));
  // One letter of a neighbouring word is an overshoot, unless that is half of the word.
  if (end - start > 3 && inWord(start) && inWord(start - 1) && text[start + 1] === " ") start++;
  if (end - start > 3 && inWord(end) && inWord(end + 1) && text[end - 2] === " ") end--;
  while (inWord(start)) start--;
  while (inWord(end)) end++;
  while (start < end && text[start] === " ") start++;
  while (start < end && text[end - 1] === " ") end--;
  return { start, end };
}

/** A short quote is found only if both sides of its context agree, so one at either end of the
 * abstract keeps no context from beyond it, provided that it is unique without. */
function withinAbstract(pdf: PdfText, span: Span, quote: Quote): Quote {
  if (pdf.pageAt(span.start) > LAST_ABSTRACT_PAGE) return quote;
  const prefix = quote.prefix.replace(BEFORE_ABSTRACT, "");
  const suffix = quote.suffix.replace(AFTER_ABSTRACT, "");
  const [{ text }, passage] = [pdf.folded, fold(prefix + quote.exact + suffix).text];
  const isUnique = text.indexOf(passage) === text.lastIndexOf(passage);
  return isUnique ? { ...quote, prefix, suffix } : quote;
}

/** Null if the span holds no letter or digit. */
export function quoteOf(pdf: PdfText, span: Span): Quote | null {
  const quote = describeSpan(pdf.folded, span);
  if (!quote) return null;
  const { exact, prefix, suffix } = withinAbstract(pdf, span, quote);
  return { exact: readable(exact), prefix: readable(prefix), suffix: readable(suffix) };
}

/** Stretches of the text that may stand in the middle of a passage, such as a figure's caption. */
function interruptions(pdf: PdfText, passage: string): Span[] {
  const { text, starts } = pdf.folded;
  const foldedAt = (offset: number) => firstIndex(starts, (start) => start >= offset);
  return pdf.blockStarts.flatMap((start, block) => {
    const at = foldedAt(start);
    const reached = at < EDGE ? -1 : passage.indexOf(text.slice(at - EDGE, at));
    const rest = passage.slice(reached + EDGE, reached + 2 * EDGE);
    if (reached < 0 || !rest || text.startsWith(rest, at)) return [];
    const last = firstIndex(pdf.blockStarts, (end) => end > start + LONGEST_INTERRUPTION);
    const end = pdf.blockStarts
      .slice(block + 1, last)
      .find((to) => text.startsWith(rest, foldedAt(to)));
    return end === undefined ? [] : [{ start, end }];
  });
}

function matchAround(pdf: PdfText, quote: Quote, gap: Span) {
  const reach = 2 * (quote.prefix + quote.exact + quote.suffix).length;
  const from = Math.max(0, gap.start - reach);
  const joined = pdf.text.slice(from, gap.start) + pdf.text.slice(gap.end, gap.end + reach);
  const match = matchQuote(fold(joined.replace(/[$\\]/g, " ")), quote);
  if (!match || match.score < SURE_SCORE) return [];
  const [start, end, skipped] = [from + match.start, from + match.end, gap.end - gap.start];
  const parts = [
    { start, end: Math.min(end, gap.start) },
    { start: Math.max(start, gap.start) + skipped, end: end + skipped },
  ];
  return [{ score: match.score, spans: parts.filter((part) => part.start < part.end) }];
}

/** Where the quote stands: in two spans if something interrupts it, and in none if it is absent
 * or its place is in doubt. */
export function locateQuote(pdf: PdfText, quote: Quote): Span[] {
  const plain = matchQuote(pdf.folded, quote);
  const whole = plain ? [{ start: plain.start, end: plain.end }] : [];
  if (plain?.score === 1) return whole;
  const passage = [quote.prefix, quote.exact, quote.suffix].map((part) => fold(part).text).join("");
  const [best, ...others] = interruptions(pdf, passage)
    .flatMap((gap) => matchAround(pdf, quote, gap))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score < (plain?.score ?? 0) + CLEARLY_BETTER) return whole;
  const hasRival = others.some(
    ({ score, spans }) =>
      score > best.score - CLEARLY_BETTER && spans[0]?.start !== best.spans[0]?.start,
  );
  return hasRival ? [] : best.spans;
}
