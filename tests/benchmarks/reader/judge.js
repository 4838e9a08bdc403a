// The reader's own pages, selection and quotes, without the app around them.

import "../../../extension/src/web/reader/pages.css";
import { startWorker } from "../../../extension/src/web/reader/loading";
import { PdfView } from "../../../extension/src/web/reader/pdf-view";
import { openPdf } from "../../../extension/src/web/reader/pdfjs";
import { describeSelection, selectionIn } from "../../../extension/src/web/reader/selection";
import { locateQuote } from "../../../extension/src/web/reader/text/quotes";
import { TextSource } from "../../../extension/src/web/reader/text-source";

const container = document.querySelector(".reader-pages");
const content = await (await fetch(new URLSearchParams(location.search).get("file"))).blob();
const pdf = await openPdf(startWorker().worker, content);
const view = new PdfView(pdf, container, { page: 1, down: 0 });
const source = new TextSource(pdf);

function caretAt([page, x, y]) {
  const { left, top } = view.onScreen({ page, box: [x, y, x, y] });
  const { offsetNode, offset } = document.caretPositionFromPoint(left, top);
  return [offsetNode, offset];
}

window.judge = {
  async paint(quotes) {
    const text = await source.whole();
    return Promise.all(
      quotes.map((quote) => (quote ? source.exactRects(text, locateQuote(text, quote)) : [])),
    );
  },

  /** Each drag is from one point of a page to another. */
  async select(drags) {
    const quotes = [];
    for (const [from, to] of drags) {
      getSelection().setBaseAndExtent(...caretAt(from), ...caretAt(to));
      const selection = selectionIn(container);
      quotes.push((selection && (await describeSelection(source, selection))?.quote) ?? null);
    }
    return quotes;
  },
};
