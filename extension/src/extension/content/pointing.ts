/** Says what the user is pointing at. */

import { firstIndex } from "../../shared/anchor/bisect";
import type { PageRegion } from "../../shared/anchor/page-text";
import type { PagePaper } from "./page-papers";

export const CITATION_MARKUP = "a[href*='#'], cite";

export function selectedRange(): Range | null {
  const selection = getSelection();
  return selection?.rangeCount && !selection.isCollapsed
    ? selection.getRangeAt(0).cloneRange()
    : null;
}

/** Negative if the point lies before the scope, positive if after, and 0 within it. */
function sideOf(scope: PageRegion, node: Node, offset: number): number {
  if ("startContainer" in scope) return scope.comparePoint(node, offset);
  if (scope.contains(node)) return 0;
  return scope.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1;
}

/** The listed paper whose entry holds a point of the document. */
export function listedAt(papers: PagePaper[], node: Node, offset: number): PagePaper | undefined {
  if (node.getRootNode() !== document) return undefined;
  const holds = (scope?: PageRegion | null) => scope && sideOf(scope, node, offset) === 0;
  const next = firstIndex(papers, ({ entry }) => !entry || sideOf(entry.row, node, offset) < 0);
  const pagePaper = papers[next - 1];
  return holds(pagePaper?.entry?.row) || holds(pagePaper?.abstract) ? pagePaper : undefined;
}
