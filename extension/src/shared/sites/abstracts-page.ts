/** Reads a plain page of abstracts, as text or HTML, with nothing to say which papers they are. */

import type { Span } from "../anchor/fold";
import { rangeOf, readText } from "../anchor/page-text";
import type { Listed } from "./list-page";
import { scrapedPaper } from "./scraped-paper";

const SHORTEST_ABSTRACT = 250;
const LONGEST_ABSTRACT = 6000;
/** An article has long paragraphs too, but few of them announce a result. */
const ANNOUNCEMENT =
  /\bthis (?:paper|work|study)|\bwe (?:\w+ )?(?:propose|present|introduce|show|study|develop|demonstrate|investigate|prove|find)|本文/i;

function paragraphs(text: string, separator: RegExp): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const paragraph of text.split(separator)) {
    const { length } = paragraph.trim();
    const start = from + paragraph.length - paragraph.trimStart().length;
    if (length >= SHORTEST_ABSTRACT && length <= LONGEST_ABSTRACT) {
      spans.push({ start, end: start + length });
    }
    from += paragraph.length;
  }
  return spans;
}

export function readAbstractsPage(document: Document): Listed[] {
  const page = readText(document.body, "nav, h1, h2, h3, h4");
  const textOf = ({ start, end }: Span) => page.text.slice(start, end);
  // Blank lines part them or, failing that, single line breaks.
  const [byBlank, byLine] = [paragraphs(page.text, /(\n\s*\n)/), paragraphs(page.text, /(\n)/)];
  const spans = byBlank.length > 1 ? byBlank : byLine;
  const announcing = spans.filter((span) => ANNOUNCEMENT.test(textOf(span)));
  if (spans.length < 2 || announcing.length < spans.length / 2) return [];
  return spans.flatMap((span) => {
    const range = rangeOf(page, span);
    if (!range) return [];
    const read = () => ({
      paper: scrapedPaper({ abstract: textOf(span).replace(/\s+/g, " ") }),
      abstract: range,
    });
    return [{ label: range, row: range, read }];
  });
}
