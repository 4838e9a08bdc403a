import { describeRange } from "../../anchor";
import { fold } from "../../anchor/fold";
import { plainText } from "../../anchor/page-text";
import type { Quote } from "../../store/rows";
import type { HostPage } from "../host-page";
import { listedAt, selectedRange } from "../pointing";
import type { Subject } from "../subjects";

export interface Passage {
  subject: Subject;
  range: Range;
  quote: Quote;
}

/** Context from the abstract alone is the same on every site, so it is used where it can be. */
function quoteFor({ abstract, entry }: Subject, range: Range): Quote | null {
  const inAbstract = abstract && describeRange(abstract, range);
  if (entry) return inAbstract;
  const isAll = inAbstract && fold(inAbstract.exact).text.includes(fold(plainText(range)).text);
  return isAll ? inAbstract : describeRange(document.body, range);
}

/** The selection, if it can be highlighted. */
export function selectedPassage(page: HostPage): Passage | null {
  const range = selectedRange();
  if (!range || !page.isOn || (document.activeElement as HTMLElement | null)?.isContentEditable) {
    return null;
  }
  const [first] = page.subjects;
  const subject = first?.entry
    ? listedAt(page.subjects, range.startContainer, range.startOffset)
    : first;
  if (!subject || !(subject.paper.claim || page.standing(subject))) return null;
  const quote = quoteFor(subject, range);
  return quote && { subject, range, quote };
}
