/** Says what the user is pointing at. */

import { firstIndex } from "../anchor/bisect";
import type { Scope } from "../anchor/page-text";
import type { Subject } from "./subjects";

export function selectedRange(): Range | null {
  const selection = getSelection();
  return selection?.rangeCount && !selection.isCollapsed
    ? selection.getRangeAt(0).cloneRange()
    : null;
}

/** Negative if the point lies before the scope, positive if after, and 0 within it. */
function sideOf(scope: Scope, node: Node, offset: number): number {
  if ("startContainer" in scope) return scope.comparePoint(node, offset);
  if (scope.contains(node)) return 0;
  return scope.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING ? 1 : -1;
}

/** The listed paper whose entry holds a point of the document. */
export function listedAt(subjects: Subject[], node: Node, offset: number): Subject | undefined {
  if (node.getRootNode() !== document) return undefined;
  const holds = (scope?: Scope | null) => scope && sideOf(scope, node, offset) === 0;
  const next = firstIndex(subjects, ({ entry }) => !entry || sideOf(entry.row, node, offset) < 0);
  const subject = subjects[next - 1];
  return holds(subject?.entry?.row) || holds(subject?.abstract) ? subject : undefined;
}
