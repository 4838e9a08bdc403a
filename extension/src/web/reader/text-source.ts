/** Reads a PDF's text when it is first needed, since a book's takes seconds. */

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { Span } from "../../shared/anchor/fold";
import type { PageRect } from "../../shared/model/rows";
import { measure } from "./measure";
import { type PageItems, readItems } from "./text/items";
import { PdfText } from "./text/pdf-text";
import { rectsOf } from "./text/rects";

/** Up to this many pages, the whole text is quick enough to read for any purpose. */
const SHORT_PAGES = 80;
/** Enough neighbours to tell running heads by. */
const NEARBY_PAGES = 4;

export class TextSource {
  private all: Promise<PdfText> | undefined;
  private nearby: { first: number; last: number; text: Promise<PdfText> } | undefined;
  private readonly fonts = new Map<string, Promise<void>>();

  constructor(private readonly pdf: PDFDocumentProxy) {}

  whole(): Promise<PdfText> {
    this.all ??= this.read(1, this.pdf.numPages);
    return this.all;
  }

  /** A text that has at least these pages. */
  around(first: number, last = first): Promise<PdfText> {
    if (this.pdf.numPages <= SHORT_PAGES) return this.whole();
    if (!this.nearby || first < this.nearby.first || last > this.nearby.last) {
      const to = Math.min(this.pdf.numPages, last + NEARBY_PAGES);
      const text = this.read(Math.max(1, first - NEARBY_PAGES), to);
      this.nearby = { first: first - 1, last: last + 1, text };
    }
    return this.nearby.text;
  }

  rects(text: PdfText, span: Span): PageRect[] {
    return rectsOf(text, span, measure);
  }

  /** Also on pages that have not been drawn, whose fonts pdf.js has not loaded yet. */
  async exactRects(text: PdfText, spans: Span[]): Promise<PageRect[]> {
    for (const { item, line } of spans.flatMap((span) => text.spansIn(span))) {
      if (!this.fonts.has(item.font))
        this.fonts.set(item.font, this.loadFont(item.font, line.page));
      await this.fonts.get(item.font);
    }
    return spans.flatMap((span) => this.rects(text, span));
  }

  /** If it fails, another font stands in. */
  private async loadFont(font: string, number: number): Promise<void> {
    const page = await this.pdf.getPage(number);
    if (!page.commonObjs.has(font)) await page.getOperatorList().catch(console.warn);
    await document.fonts.ready;
  }

  private async read(first: number, last: number): Promise<PdfText> {
    const pages: PageItems[] = [];
    // One at a time, so that the worker draws the pages on the screen in between.
    for (let page = first; page <= last; page++) {
      const reading = this.pdf.getPage(page).then(readItems);
      // One damaged page must not take the search from the others.
      pages.push(await reading.catch(() => ({ page, items: [] })));
    }
    return new PdfText(pages);
  }
}
