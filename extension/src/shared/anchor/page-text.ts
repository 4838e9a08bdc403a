/** Reads part of a page as text, with each formula as $TeX$, and maps offsets to nodes and back. */

import { firstIndex } from "./bisect";
import type { Span } from "./fold";
import { formulaTex } from "./formulas";

/** A run of a text node, or a whole formula. */
export interface TextRun extends Span {
  node: Text | Element;
  /** Where in a text node the run begins. */
  offset: number;
}

export interface PageText {
  text: string;
  pieces: TextRun[];
}

/** An element with all that it holds, or a stretch of the page such as a paragraph of plain text. */
export type PageRegion = Element | Range;

const UNREAD = /^(?:script|style|noscript|template|textarea|select|button|svg|iframe)$/;
const BLOCK =
  /^(?:p|div|li|d[dt]|t[dhr]|h\d|blockquote|pre|section|article|header|footer|figcaption)$/;

export function isText(node: Node): node is Text {
  return node.nodeType === node.TEXT_NODE;
}

function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

/** `omit` is a selector for elements to leave out. */
export function readText(scope: PageRegion, omit?: string): PageText {
  const range = "commonAncestorContainer" in scope ? scope : null;
  const pieces: TextRun[] = [];
  let text = "";

  function add(node: Text | Element, content: string, offset = 0): void {
    if (!content) return;
    pieces.push({ node, offset, start: text.length, end: text.length + content.length });
    text += content;
  }

  function visit(node: Node): void {
    if (range && !range.intersectsNode(node)) return;
    if (isText(node)) {
      const from = node === range?.startContainer ? range.startOffset : 0;
      const to = node === range?.endContainer ? range.endOffset : undefined;
      add(node, node.data.slice(from, to), from);
    } else if (isElement(node) && !(omit && node.matches(omit))) {
      const tex = formulaTex(node)?.replace(/\s+/g, " ").trim();
      if (tex) add(node, `$${tex}${tex.endsWith("\\") ? " " : ""}$`);
      if (tex !== undefined || UNREAD.test(node.localName)) return;
      const gap = BLOCK.test(node.localName) ? "\n\n" : "";
      text += node.localName === "br" ? "\n" : gap;
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
      text += gap;
    }
  }

  visit(range ? outsideFormulas(range.commonAncestorContainer) : (scope as Element));
  return { text, pieces };
}

/** The outermost formula that holds the node, or else the node. */
function outsideFormulas(node: Node): Node {
  let outermost = node;
  for (let parent = node.parentElement; parent; parent = parent.parentElement) {
    if (formulaTex(parent) !== null) outermost = parent;
  }
  return outermost;
}

/** The text on one line. */
export function plainText(scope: PageRegion | null | undefined, omit?: string): string {
  return scope ? readText(scope, omit).text.replace(/\s+/g, " ").trim() : "";
}

/** The part of the text that a range covers. A formula that it touches counts whole. */
export function spanOf({ pieces }: PageText, range: Range): Span | null {
  const covered = readText(range).pieces;
  const offsetOf = (inner: TextRun, distance: number) => {
    const outer = pieces.find((piece) => piece.node === inner.node);
    if (!outer) return null;
    const offset = outer.start + inner.offset - outer.offset + distance;
    return Math.max(outer.start, Math.min(outer.end, offset));
  };
  const nodes = new Set(pieces.map((piece) => piece.node));
  const first = covered.find((piece) => nodes.has(piece.node));
  const last = covered.findLast((piece) => nodes.has(piece.node));
  const start = first ? offsetOf(first, 0) : null;
  const end = last ? offsetOf(last, last.end - last.start) : null;
  return start !== null && end !== null && start < end ? { start, end } : null;
}

export function rangeOf({ pieces }: PageText, span: Span): Range | null {
  const first = pieces[firstIndex(pieces, (piece) => piece.end > span.start)];
  const last = pieces[firstIndex(pieces, (piece) => piece.start >= span.end) - 1];
  if (!first || !last) return null;
  const range = first.node.ownerDocument.createRange();
  if (isText(first.node)) {
    range.setStart(first.node, first.offset + Math.max(0, span.start - first.start));
  } else range.setStartBefore(first.node);
  if (isText(last.node)) {
    range.setEnd(last.node, last.offset + Math.min(last.end, span.end) - last.start);
  } else range.setEndAfter(last.node);
  return range;
}
