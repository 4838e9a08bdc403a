/** A PDF's text as one string, with the way back from an offset to the item that shows it.
 *
 * The running text comes first, with its hyphenation undone. Running heads and footnotes follow
 * it, so that a sentence reads on across a page break. */

import { firstIndex } from "../../../shared/anchor/bisect";
import { type Folded, fold, type Span } from "../../../shared/anchor/fold";
import { type PageItems, type TextItem, turned } from "./items";
import { BLOCK_GAP, type Line, readLines } from "./lines";

/** An item's place in the text. It is one shorter than the item if a hyphen was dropped. */
export interface ItemSpan extends Span {
  item: TextItem;
  line: Line;
}

/** A caret in the text layer. */
export interface TextPoint {
  page: number;
  index: number;
  offset: number;
}

const LINE_END_HYPHEN = /(\p{L}+)[-‐\u00ad]$/u;
const WORDS = /\p{L}+(?:-\p{L}+)*/gu;
/** In font sizes. */
const NARROWEST_SPACE = 0.12;

function vocabularyOf(lines: Line[]): Set<string> {
  const words = new Set<string>();
  let broken = false;
  for (const { items } of lines) {
    const text = items.map((item) => item.text.normalize("NFKC").toLowerCase()).join(" ");
    const found = text.match(WORDS) ?? [];
    const endsBroken = LINE_END_HYPHEN.test(text);
    for (const word of found.slice(Number(broken), endsBroken ? -1 : undefined)) words.add(word);
    broken = endsBroken;
  }
  return words;
}

/** "well-" and "known" keep their hyphen, going by how the rest of the text spells them. */
function isCompound(head: string, tail: string, words: Set<string>): boolean {
  if (!/^\p{Ll}/u.test(tail)) return true;
  const [first, second] = [head, tail].map((part) => part.normalize("NFKC").toLowerCase());
  if (words.has(`${first}${second}`)) return false;
  return words.has(`${first}-${second}`) || (words.has(`${first}`) && words.has(`${second}`));
}

function hasSpaceBetween(before: TextItem, item: TextItem): boolean {
  const gap = turned(item, item.angle).along - turned(before, item.angle).along - before.width;
  return item.rightToLeft || gap > NARROWEST_SPACE * Math.max(before.size, item.size);
}

function startsBlock(before: Line, line: Line): boolean {
  const drop = before.baseline - line.baseline;
  return before.page !== line.page || drop < -line.size || drop > BLOCK_GAP * line.size;
}

export class PdfText {
  readonly text: string;
  readonly spans: ItemSpan[] = [];
  /** The offsets at which a page, a column or a block starts: where a float may interrupt. */
  readonly blockStarts: number[] = [];
  private foldedText: Folded | undefined;

  constructor(pages: PageItems[]) {
    const all = readLines(pages);
    const lines = [...all.filter(({ aside }) => !aside), ...all.filter(({ aside }) => aside)];
    const words = vocabularyOf(lines);
    const parts: string[] = [];
    let end = 0;
    const add = (part: string) => {
      parts.push(part);
      end += part.length;
    };
    lines.forEach((line, row) => {
      const [before, next] = [lines[row - 1], lines[row + 1]];
      if (before && startsBlock(before, line)) this.blockStarts.push(end);
      const ending = line.items.slice(-3).map(({ text }) => text);
      const head = LINE_END_HYPHEN.exec(ending.join("").slice(-40))?.[1];
      const tail = /^[\p{L}\d]+/u.exec(next?.items[0]?.text ?? "")?.[0];
      const dropsHyphen = head && tail && !isCompound(head, tail, words);
      line.items.forEach((item, at) => {
        const previous = line.items[at - 1];
        if (previous && hasSpaceBetween(previous, item)) add(" ");
        const start = end;
        add(dropsHyphen && item === line.items.at(-1) ? item.text.slice(0, -1) : item.text);
        this.spans.push({ start, end, item, line });
      });
      if (!(head && tail)) add(" ");
    });
    this.text = parts.join("");
  }

  /** Made at first use, as it takes several times the text's memory. */
  get folded(): Folded {
    // In a PDF these are characters like any other, and no sign of TeX.
    this.foldedText ??= { ...fold(this.text.replace(/[$\\]/g, " ")), source: this.text };
    return this.foldedText;
  }

  spansIn({ start, end }: Span): ItemSpan[] {
    return this.spans.slice(
      firstIndex(this.spans, (span) => span.end > start),
      firstIndex(this.spans, (span) => span.start >= end),
    );
  }

  pageAt(offset: number): number {
    return this.spans[firstIndex(this.spans, ({ end }) => end > offset)]?.line.page ?? 1;
  }

  /** What a selection means. Dragging over a page break also takes in the footnotes and heads on
   * the way, so those count only if they are all of it. */
  spanBetween(from: TextPoint, to: TextPoint): Span | null {
    const order = ({ line, item }: ItemSpan, point: TextPoint) =>
      line.page - point.page || item.index - point.index;
    const covered = this.spans
      .filter((span) => order(span, from) >= 0 && order(span, to) <= 0)
      .sort((a, b) => a.line.page - b.line.page || a.item.index - b.item.index)
      .map((span) => ({
        aside: span.line.aside,
        start: span.start + (order(span, from) ? 0 : from.offset),
        end: Math.min(span.end, order(span, to) ? span.end : span.start + to.offset),
      }))
      .filter(({ start, end }) => start < end);
    const running = covered.filter(({ aside }) => !aside);
    const chosen = running.length ? running : covered;
    const [first, last] = [chosen[0], chosen.at(-1)];
    if (!first || !last) return null;
    return { start: Math.min(first.start, last.start), end: Math.max(first.end, last.end) };
  }
}
