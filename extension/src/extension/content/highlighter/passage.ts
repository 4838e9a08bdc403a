import { describeRange } from "../../../shared/anchor";
import { fold } from "../../../shared/anchor/fold";
import { plainText } from "../../../shared/anchor/page-text";
import type { NoteSource, Quote } from "../../../shared/model/rows";
import type { HostPage } from "../host-page";
import type { PagePaper } from "../page-papers";
import { listedAt, selectedRange } from "../pointing";
import { webSource } from "./source";

export interface Passage {
  pagePaper: PagePaper;
  range: Range;
  quote: Quote;
  source: NoteSource | undefined;
}

/** Context from the abstract alone is the same on every site, so it is used where it can be. */
function passageOf(pagePaper: PagePaper, range: Range): Passage | null {
  const { abstract, entry } = pagePaper;
  const inAbstract = abstract && describeRange(abstract, range);
  const isAll = inAbstract && fold(inAbstract.exact).text.includes(fold(plainText(range)).text);
  if (isAll || entry) {
    return inAbstract && { pagePaper, range, quote: inAbstract, source: { type: "abstract" } };
  }
  const quote = describeRange(document.body, range);
  return quote && { pagePaper, range, quote, source: webSource(pagePaper, range) };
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
  return passageOf(pagePaper, range);
}
