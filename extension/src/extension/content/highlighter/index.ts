/** Anchoring, painting and the selection's toolbar. Most visits need none of them, so they are a
 * bundle of their own, loaded when text is selected or a paper has highlights. */

import { describeRange, locateQuotes, Painter } from "../../../shared/anchor";
import type { Quote } from "../../../shared/model/rows";
import type { HostPage, SavedPaper } from "../host-page";
import type { PagePaper } from "../page-papers";
import { selectedRange } from "../pointing";
import { mapInSlices } from "../time-slices";
import { openNotesOnClick, type Placed, scrollToRange } from "./links";
import { Toolbar } from "./toolbar";
import { TypeAhead } from "./type-ahead";

function place({ pagePaper, savedState: { highlights } }: SavedPaper): Placed[] {
  const wholePage = pagePaper.entry ? undefined : document.body;
  const scope = pagePaper.abstract ?? wholePage;
  if (!scope) return [];
  const quotes = highlights.map(({ quote }) => quote);
  const ranges = locateQuotes(scope, quotes, scope === wholePage ? undefined : wholePage);
  return highlights.flatMap((highlight, index) => {
    const range = ranges[index];
    return range ? [{ ...highlight, range, pagePaper }] : [];
  });
}

export class Highlighter {
  readonly toolbar: Toolbar;
  readonly typeAhead: TypeAhead;
  private readonly painter = new Painter();
  private placed: Placed[] = [];

  constructor(page: HostPage) {
    this.typeAhead = new TypeAhead();
    this.toolbar = new Toolbar(page, this.typeAhead);
    openNotesOnClick(page, this.painter, (id) => this.find(id));
  }

  async paint(saved: SavedPaper[]): Promise<void> {
    this.placed = (await mapInSlices(saved, place)).flat();
    this.painter.paint(this.placed);
  }

  /** The ids of a paper's painted highlights, in reading order. */
  paintedOn(pagePaper: PagePaper): string[] {
    return this.placed
      .filter((highlightRange) => highlightRange.pagePaper === pagePaper)
      .sort((one, other) => one.range.compareBoundaryPoints(Range.START_TO_START, other.range))
      .map(({ id }) => id);
  }

  /** False if the highlight is not on this page. */
  reveal(note: string): boolean {
    const highlightRange = this.find(note);
    this.painter.emphasise(note);
    if (highlightRange) scrollToRange(highlightRange.range);
    return !!highlightRange;
  }

  selectedQuote(): Quote | null {
    const range = selectedRange();
    return range && describeRange(document.body, range);
  }

  private find(note: string | undefined): Placed | undefined {
    return this.placed.find(({ id }) => id === note);
  }
}
