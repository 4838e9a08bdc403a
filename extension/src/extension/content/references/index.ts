/** Citations and the papers that a page mentions. This is loaded when the user points at a link
 * within the page, looks something up, or opens the side panel. */

import { referenceOfLink, referencesCitedIn } from "../../../shared/sites/cited-references";
import { readReferences } from "../../../shared/sites/reference-list";
import type { Cited } from "../../platform/page-messages";
import { selectedRange } from "../pointing";
import { asMentioned } from "./mentioned";

export { showCardsOnHover } from "./hover";
export { mentionedPapers } from "./mentioned";

/** What the selection cites or, from the keyboard, the link that has the focus. */
export function selectedCitation(): Cited | null {
  const references = readReferences(document);
  const range = selectedRange();
  const link = document.activeElement?.closest("a");
  const focused = link && referenceOfLink(link, references);
  const cited = range ? referencesCitedIn(range, references) : focused && [focused];
  return cited ? { works: cited.map(asMentioned), hasList: references.length > 0 } : null;
}
