/** Where on its pages a span of the text lies. */

import type { Span } from "../../../shared/anchor/fold";
import type { PageRect } from "../../../shared/model/rows";
import { type TextItem, turned } from "./items";
import type { Line } from "./lines";
import type { PdfText } from "./pdf-text";
import { type Measure, spacingOf } from "./spacing";

type Box = PageRect["box"];

/** In font sizes, from the baseline. */
const ABOVE = 0.84;
const BELOW = 0.26;

export function boxAround(points: { x: number; y: number }[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  return box.map((edge) => Math.round(edge * 100) / 100) as Box;
}

export function contains([left, bottom, right, top]: Box, x: number, y: number): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

function corners(item: TextItem, from: number, to: number, measure: Measure) {
  const { along, up } = turned(item, item.angle);
  const { widthOf } = spacingOf(item, measure);
  return [from, to].flatMap((offset) => {
    const reach = item.size * widthOf(item.text.slice(0, offset));
    const x = along + (item.rightToLeft ? item.width - reach : reach);
    return [up - BELOW * item.size, up + ABOVE * item.size].map((y) => {
      const point = turned({ x, y }, -item.angle);
      return { x: point.along, y: point.up };
    });
  });
}

/** One rectangle for each line. */
export function rectsOf(pdf: PdfText, span: Span, measure: Measure): PageRect[] {
  const points = new Map<Line, { x: number; y: number }[]>();
  for (const { start, end, item, line } of pdf.spansIn(span)) {
    const to = span.end > end ? item.text.length : span.end - start;
    const found = corners(item, Math.max(0, span.start - start), to, measure);
    points.set(line, [...(points.get(line) ?? []), ...found]);
  }
  return [...points].map(([{ page }, all]) => ({ page, box: boxAround(all) }));
}

/** Orders rectangles of one page as its text is read: by the line nearest to their top left. */
export function readingRank(pdf: PdfText, { page, box: [left, , , top] }: PageRect): number {
  let nearest = { distance: Number.POSITIVE_INFINITY, rank: -top };
  for (const { start, end, item, line } of pdf.spans) {
    if (line.page !== page) continue;
    const across = Math.max(0, item.x - left, left - item.x - item.width);
    const distance = Math.hypot(across, item.y + ABOVE * item.size - top);
    const share = Math.min(1, Math.max(0, (left - item.x) / (item.width || 1)));
    if (distance < nearest.distance) nearest = { distance, rank: start + share * (end - start) };
  }
  return nearest.rank;
}
