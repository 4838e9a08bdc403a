import { describeRange } from "../../../shared/anchor";
import { fold } from "../../../shared/anchor/fold";
import { plainText } from "../../../shared/anchor/page-text";
import type { Quote } from "../../../shared/model/rows";
import type { HostPage } from "../host-page";
import type { PagePaper } from "../page-papers";
import { listedAt, selectedRange } from "../pointing";

export interface Passage {
  pagePaper: PagePaper;
  range: Range;
  quote: Quote;
}

/** Context from the abstract alone is the same on every site, so it is used where it can be. */
function quoteFor({ abstract, entry }: PagePaper, range: Range): Quote | null {
  const inAbstract = abstract && describeRange(abstract, range);
  if (entry) return inAbstract;
  const isAll = inAbstract && fold(inAbstract.exact).text.includes(fold(plainText(range)).text);
  return isAll ? inAbstract : describeRange(document.body, range);
}

/** The selection, if it can be highlighted. */
export function selectedPassage(page: HostPage, range = selectedRange()): Passage | null {
  if (!range || !page.isOn || (document.activeElement as HTMLElement | null)?.isContentEditable) {
    return null;
  }
  const [first] = page.papers;
  const pagePaper = first?.entry
    ? listedAt(page.papers, range.startContainer, range.startOffset)
    : first;
  if (!pagePaper || !(pagePaper.paper.claim || page.savedState(pagePaper))) return null;
  const quote = quoteFor(pagePaper, range);
  return quote && { pagePaper, range, quote };
}
