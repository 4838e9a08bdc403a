/** The headings of a PDF that has no outline of its own. */

import type { Line } from "./lines";
import type { PdfText } from "./pdf-text";
import { readable } from "./quotes";

export interface Heading {
  title: string;
  depth: number;
  page: number;
  /** The top of its line, in the PDF's own coordinates. */
  y: number;
}

const NUMBERED =
  /^(Appendix )?((?:[1-9]\d?|[A-H]|[IVX]{1,4})(?:\.\d{1,2}){0,2})\.? (\p{Lu}.{2,})$/u;
const NAMED = /^(?:abstract|references|bibliography|acknowledge?ments?|appendix|appendices)$/i;
const LONGEST = 100;

/** Whether a section of this number may follow that one: 2 or 1.3 after 1.2, but not 1 again. */
function follows(number: string, last: string | undefined): boolean {
  if (!last) return /^[1I]$/.test(number);
  const [parts, before] = [number.split("."), last.split(".")];
  if (parts.length > 1) return parts[0] === before[0] && number !== last;
  const step = Number(number) - Number(before[0]);
  return /\d/.test(number) ? step === 1 || step === 2 : number !== before[0];
}

export function headingsOf(pdf: PdfText): Heading[] {
  const texts = new Map<Line, { start: number; end: number }>();
  const letters = new Map<string, number>();
  for (const { start, end, item, line } of pdf.spans) {
    if (line.aside) continue;
    texts.set(line, { start: texts.get(line)?.start ?? start, end });
    const style = `${item.font} ${Math.round(item.size)}`;
    letters.set(style, (letters.get(style) ?? 0) + item.text.length);
  }
  const [bodyFont, bodySize] = [...letters].sort((a, b) => b[1] - a[1])[0]?.[0].split(" ") ?? [];
  const standsOut = ({ items, size }: Line, title: string) =>
    size > Number(bodySize) + 0.75 ||
    (size > Number(bodySize) - 0.6 &&
      (items.every(({ font }) => font !== bodyFont) || title === title.toUpperCase()));

  const headings: Heading[] = [];
  let last: string | undefined;
  for (const [line, { start, end }] of texts) {
    const title = readable(pdf.text.slice(start, end)).trim();
    if (title.length > LONGEST || /[.,;:=]$/.test(title) || !standsOut(line, title)) continue;
    const number = NUMBERED.exec(title)?.[2];
    if (number ? !follows(number, last) : !NAMED.test(title)) continue;
    last = number ?? last;
    const depth = (number?.split(".").length ?? 1) - 1;
    headings.push({ title, depth, page: line.page, y: (line.items[0]?.y ?? 0) + line.size });
  }
  return headings;
}
