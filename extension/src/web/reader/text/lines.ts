/** Groups a page's items into lines, and tells the running text from what surrounds it. */

import { type PageItems, type TextItem, turned } from "./items";

/** Distances are along and across the page's main direction of writing. */
export interface Line {
  page: number;
  items: TextItem[];
  left: number;
  right: number;
  baseline: number;
  size: number;
  /** A running head, a page or line number, a footnote, or a stamp in the margin. */
  aside: boolean;
}

/** In font sizes. A wider gap lies between two columns or cells. */
const WIDEST_SPACE = 1.5;
/** In font sizes. Baselines further apart than this belong to different blocks. */
export const BLOCK_GAP = 1.6;
/** Left and right pages often have different heads. */
const NEIGHBOURS = [-4, -2, -1, 1, 2, 4];
const FEWEST_LINE_NUMBERS = 8;
const PAGE_NUMBER = /^[-–\s]*(?:page\s*)?(?:\d{1,5}|[ivx]{1,6})(?:\s*(?:of|\/)\s*\d+)?[-–\s]*$/i;
const FOOTNOTE_MARK = /^(?:\d{1,2}\.?\s*[\p{L}(“]|[*∗⋆†‡§¶©])/u;

const textOf = (line: Line) => line.items.map(({ text }) => text).join(" ");

/** The value that most characters have. */
function commonest(items: TextItem[], measure: (item: TextItem) => number): number {
  const counts = new Map<number, number>();
  for (const item of items) {
    const value = Math.round(measure(item) * 10) / 10;
    counts.set(value, (counts.get(value) ?? 0) + item.text.length);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** Review copies number their lines: many numbers that count up, in a column outside the text. */
function lineNumbers(items: TextItem[]): Set<TextItem> {
  const numbers = items.filter(({ text }) => /^\d{1,4}$/.test(text));
  if (numbers.length < FEWEST_LINE_NUMBERS) return new Set();
  const prose = items.filter(({ text }) => text.length > 20);
  const left = Math.min(...prose.map(({ x }) => x));
  const right = Math.max(...prose.map(({ x, width }) => x + width));
  const outside = numbers.filter(({ x, width }) => x + width < left || x > right);
  const steps = outside.filter(
    ({ text }, at) => Number(text) - 1 === Number(outside[at - 1]?.text),
  );
  return new Set(steps.length >= FEWEST_LINE_NUMBERS - 1 ? outside : []);
}

/** TeX's root signs and tall brackets hang from a baseline above their line. This puts one on its
 * line, so that a highlight over it does not reach into the line above. */
function unhung(item: TextItem, line: Line | undefined): TextItem {
  if (!line || item.text.length > 1) return item;
  const { along, up } = turned(item, item.angle);
  const rise = up - line.baseline;
  const hangs = rise > 0.65 * line.size && rise < 1.5 * line.size;
  if (!hangs || Math.abs(along - line.right) > line.size) return item;
  const lowered = turned({ x: along, y: line.baseline }, -item.angle);
  return { ...item, x: lowered.along, y: lowered.up };
}

function linesOf({ page, items }: PageItems): Line[] {
  const direction = commonest(items, ({ angle }) => angle);
  const numbers = lineNumbers(items);
  const lines: Line[] = [];
  for (const drawn of items) {
    const line = lines.at(-1);
    const item = unhung(drawn, line);
    const { along: left, up: baseline } = turned(item, item.angle);
    const aside = Math.abs(item.angle - direction) > 0.2 || numbers.has(drawn);
    const size = Math.max(item.size, line?.size ?? 0);
    const continues =
      line?.aside === aside &&
      Math.abs(baseline - line.baseline) < 0.75 * size &&
      left - line.right < WIDEST_SPACE * size &&
      left + item.width > line.left - WIDEST_SPACE * size;
    if (continues) {
      line.items.push(item);
      line.right = Math.max(line.right, left + item.width);
      if (item.size > line.size) Object.assign(line, { size, baseline });
    } else {
      const right = left + item.width;
      lines.push({ page, items: [item], left, right, baseline, size: item.size, aside });
    }
  }
  return lines;
}

/** The lines at the top (1) or bottom (-1) of a page, if a gap sets them off from the rest. */
function outermost(lines: Line[], side: 1 | -1): Line[] {
  const inward = lines
    .filter(({ aside }) => !aside)
    .sort((a, b) => side * (b.baseline - a.baseline));
  const [first] = inward;
  if (!first) return [];
  const distance = (line: Line) => Math.abs(line.baseline - first.baseline) / first.size;
  const near = inward.filter((line) => distance(line) < BLOCK_GAP);
  const next = inward[near.length];
  const gap = next ? distance(next) - distance(near.at(-1) as Line) : Number.POSITIVE_INFINITY;
  return gap > BLOCK_GAP ? near : [];
}

function markRunningHeads(pages: Line[][], side: 1 | -1): void {
  const edges = pages.map((lines) => outermost(lines, side));
  const letters = (line: Line) => textOf(line).replace(/\P{L}/gu, "").toLowerCase();
  edges.forEach((lines, at) => {
    const nearby = NEIGHBOURS.flatMap((step) => edges[at + step] ?? []);
    for (const line of lines) {
      const words = letters(line);
      const level = nearby.filter(({ baseline }) => Math.abs(baseline - line.baseline) < 2);
      line.aside = PAGE_NUMBER.test(textOf(line))
        ? lines.length === 1 || level.length > 0
        : words.length > 3 && level.some((other) => letters(other) === words);
    }
  });
}

/** Small print that ends a column, low on the page, and starts with a mark. */
function markFootnotes(all: Line[], bodySize: number): void {
  const lines = all.filter(({ aside }) => !aside);
  const heights = lines.map(({ baseline }) => baseline);
  const middle = (Math.min(...heights) + Math.max(...heights)) / 2;
  const isSmall = (line?: Line) => line !== undefined && line.size < 0.95 * bodySize;
  lines.forEach((last, end) => {
    const next = lines[end + 1];
    if (next && next.baseline < last.baseline + 4 * bodySize) return;
    let start = end + 1;
    while (isSmall(lines[start - 1]) && (lines[start - 1] as Line).baseline < middle) start--;
    const block = lines.slice(start, end + 1);
    const first = block.findIndex((line, at) => {
      const above = lines[start + at - 1];
      const isSetOff = above && above.baseline - line.baseline > BLOCK_GAP * line.size;
      const mark = block
        .slice(at, at + 2)
        .map(textOf)
        .join(" ");
      return isSetOff && FOOTNOTE_MARK.test(mark);
    });
    if (first >= 0) for (const line of block.slice(first)) line.aside = true;
  });
}

/** Most programs draw one column after the other. Some draw each row across both. */
function byColumns(all: Line[]): Line[] {
  const lines = all.filter(({ aside }) => !aside);
  const left = Math.min(...lines.map((line) => line.left));
  const width = Math.max(...lines.map((line) => line.right)) - left;
  const middle = left + width / 2;
  const isProse = (line: Line) => line.right - line.left > 0.35 * width;
  const crossings = lines.filter((line, at) => {
    const next = lines[at + 1];
    if (!next || line.right > middle || next.left < middle) return false;
    return isProse(line) && isProse(next) && Math.abs(next.baseline - line.baseline) < line.size;
  });
  if (crossings.length < 4) return all;
  const ordered: Line[] = [];
  let waiting: Line[] = [];
  for (const line of all) {
    if (!line.aside && line.left < middle && line.right > middle) {
      ordered.push(...waiting);
      waiting = [];
    }
    (line.left >= middle ? waiting : ordered).push(line);
  }
  return [...ordered, ...waiting];
}

/** The lines of consecutive pages, in reading order. */
export function readLines(pages: PageItems[]): Line[] {
  const lines = pages.map(linesOf);
  markRunningHeads(lines, 1);
  markRunningHeads(lines, -1);
  const bodySize = commonest(
    pages.flatMap(({ items }) => items),
    ({ size }) => size,
  );
  for (const page of lines) markFootnotes(page, bodySize);
  return lines.flatMap(byColumns);
}
