/** A page's text as pdf.js gives it: runs of characters in one font, in the order of drawing. */

import type { PDFPageProxy } from "pdfjs-dist";

export interface TextItem {
  text: string;
  /** Which of the text layer's spans shows it. */
  index: number;
  /** The start of its baseline, in the PDF's own coordinates. */
  x: number;
  y: number;
  /** The direction of writing, in radians. */
  angle: number;
  width: number;
  size: number;
  /** pdf.js's name for its font. */
  font: string;
  /** The generic font that pdf.js likens it to. */
  family: string;
  rightToLeft?: boolean;
  downward?: boolean;
}

export interface PageItems {
  page: number;
  items: TextItem[];
}

export async function readItems(page: PDFPageProxy): Promise<PageItems> {
  // The text layer's own options, so that each item is one of its spans.
  const content = await page.getTextContent({
    includeMarkedContent: true,
    disableNormalization: true,
  });
  const shown = content.items.flatMap((item) => ("str" in item && item.str ? [item] : []));
  const items = shown.map(({ str, transform, width, fontName, dir }, index): TextItem => {
    const [a, b, c, d, x, y] = transform;
    const family = content.styles[fontName]?.fontFamily ?? "sans-serif";
    const place = { x, y, angle: Math.atan2(b, a), width, size: Math.hypot(c, d) };
    const direction = { rightToLeft: dir === "rtl", downward: dir === "ttb" };
    return { text: str, index, ...place, font: fontName, family, ...direction };
  });
  return { page: page.pageNumber, items: items.filter(({ text }) => text.trim()) };
}

/** A point as distances along a direction of writing, and up from it. */
export function turned({ x, y }: { x: number; y: number }, angle: number) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { along: x * cos + y * sin, up: y * cos - x * sin };
}
