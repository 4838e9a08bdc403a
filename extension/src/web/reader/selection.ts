/** The words that are selected on the pages. */

import { useEffect, useState } from "preact/hooks";
import type { PageRect, Quote } from "../../shared/model/rows";
import type { TextPoint } from "./text/pdf-text";
import { quoteOf, wholeWords } from "./text/quotes";
import type { TextSource } from "./text-source";

export interface PdfSelection {
  from: TextPoint;
  to: TextPoint;
  /** Its last line, for a toolbar to stand by. */
  end: Range;
}

function itemOf(span: HTMLElement) {
  const page = Number(span.closest<HTMLElement>("[data-page-number]")?.dataset.pageNumber);
  return { page, index: Number(span.dataset.item), node: span.firstChild as Text };
}

export function selectionIn(container: HTMLElement): PdfSelection | null {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return null;
  // Firefox splits a selection around whatever cannot be selected.
  const range = selection.getRangeAt(0).cloneRange();
  const { endContainer, endOffset } = selection.getRangeAt(selection.rangeCount - 1);
  range.setEnd(endContainer, endOffset);
  if (!container.contains(range.commonAncestorContainer)) return null;
  const covered = [...container.querySelectorAll<HTMLElement>("[data-item]")].filter((span) =>
    range.intersectsNode(span.firstChild ?? span),
  );
  const [first, last] = [covered[0], covered.at(-1)].map((span) => span && itemOf(span));
  if (!first || !last || !range.toString().trim()) return null;
  const from = { ...first, offset: first.node === range.startContainer ? range.startOffset : 0 };
  const to = {
    ...last,
    offset: last.node === endContainer ? endOffset : last.node.length,
  };
  const end = new Range();
  end.setStart(last.node, first.node === last.node ? from.offset : 0);
  end.setEnd(last.node, to.offset);
  return { from, to, end };
}

/** The selection, once the mouse has let go. */
export function useSelection(container: HTMLElement): PdfSelection | null {
  const [selection, setSelection] = useState<PdfSelection | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let dragging = false;
    const follow = () => setSelection(dragging ? null : selectionIn(container));
    const release = () => {
      dragging = false;
      follow();
    };
    container.addEventListener(
      "pointerdown",
      ({ pointerType }) => {
        dragging = pointerType === "mouse";
      },
      options,
    );
    document.addEventListener("selectionchange", follow, options);
    document.addEventListener("pointerup", release, options);
    document.addEventListener("pointercancel", release, options);
    return () => listening.abort();
  }, []);
  return selection;
}

/** Null if it holds no word. */
export async function describeSelection(
  source: TextSource,
  { from, to }: PdfSelection,
): Promise<{ quote: Quote; rects: PageRect[] } | null> {
  const text = await source.around(from.page, to.page);
  const selected = text.spanBetween(from, to);
  const span = selected && wholeWords(text, selected);
  const quote = span && quoteOf(text, span);
  return span && quote ? { quote, rects: source.rects(text, span) } : null;
}
