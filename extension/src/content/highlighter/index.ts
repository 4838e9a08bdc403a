/** Anchoring, painting and the selection's toolbar. Most visits need none of them, so they are a
 * bundle of their own, loaded when text is selected or a paper has highlights. */

import { describeRange, locateQuotes, Painter, type Stroke } from "../../anchor";
import type { Quote } from "../../store/rows";
import type { Held } from "../host-page";
import { selectedRange } from "../pointing";
import { mapInSlices } from "../slices";
import type { Subject } from "../subjects";
import { openNotesOnClick, scrollToRange } from "./links";
import type { Shell } from "./shell";
import { Toolbar } from "./toolbar";

export type Placed = Stroke & { subject: Subject };

function place({ subject, standing: { highlights } }: Held): Placed[] {
  const wholePage = subject.entry ? undefined : document.body;
  const scope = subject.abstract ?? wholePage;
  if (!scope) return [];
  const quotes = highlights.map(({ quote }) => quote);
  const ranges = locateQuotes(scope, quotes, scope === wholePage ? undefined : wholePage);
  return highlights.flatMap((highlight, index) => {
    const range = ranges[index];
    return range ? [{ ...highlight, range, subject }] : [];
  });
}

export class Highlighter {
  readonly toolbar: Toolbar;
  private readonly painter = new Painter();
  private placed: Placed[] = [];

  constructor(shell: Shell) {
    this.toolbar = new Toolbar(shell);
    openNotesOnClick(shell, this.painter, (id) => this.find(id));
  }

  async paint(held: Held[]): Promise<void> {
    this.placed = (await mapInSlices(held, place)).flat();
    this.painter.paint(this.placed);
  }

  /** The ids of a paper's painted highlights, in reading order. */
  paintedOn(subject: Subject): string[] {
    return this.placed
      .filter((stroke) => stroke.subject === subject)
      .sort((one, other) => one.range.compareBoundaryPoints(Range.START_TO_START, other.range))
      .map(({ id }) => id);
  }

  /** False if the highlight is not on this page. */
  reveal(note: string): boolean {
    const stroke = this.find(note);
    this.painter.emphasise(note);
    if (stroke) scrollToRange(stroke.range);
    return !!stroke;
  }

  selectedQuote(): Quote | null {
    const range = selectedRange();
    return range && describeRange(document.body, range);
  }

  private find(note: string | undefined): Placed | undefined {
    return this.placed.find(({ id }) => id === note);
  }
}
