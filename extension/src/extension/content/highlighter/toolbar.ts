/** Offers colours and "Note" beside a selection. */

import { HIGHLIGHT_COLOURS } from "../../../shared/anchor";
import type { Colour } from "../../../shared/model/rows";
import { button, create, onUser } from "../elements";
import type { Float } from "../float";
import { selectedRange } from "../pointing";
import type { Dependencies } from "./dependencies";
import { type Passage, selectedPassage } from "./passage";
import type { TypeAhead } from "./type-ahead";

/** Finding a reworded quote takes time in proportion to its length, at every visit. */
const LONGEST_QUOTE = 5000;

export class Toolbar {
  private float: Float | undefined;
  private passage: Passage | null = null;
  /** "Note" and the shortcuts go on in the colour last chosen. */
  private colour: Colour = "yellow";

  constructor(
    private readonly dependencies: Dependencies,
    private readonly typeAhead: TypeAhead,
  ) {
    onUser(document, "keydown", (event) => this.onKey(event));
    onUser(document, "scroll", () => this.follow());
    document.addEventListener("selectionchange", () => {
      if (this.passage && !selectedRange() && !this.focused()) this.hide();
    });
  }

  /** False if there is nothing to highlight. */
  highlightSelection(write: boolean): boolean {
    const range = this.typeAhead.selection ?? selectedRange();
    this.passage = selectedPassage(this.dependencies.page, range);
    return this.apply(write);
  }

  offer(): void {
    const passage = selectedPassage(this.dependencies.page);
    this.hide();
    if (!passage) return;
    this.passage = passage;
    this.float ??= this.build();
    this.float.offer();
    this.follow();
  }

  hide(): void {
    this.passage = null;
    this.float?.hide();
  }

  private apply(write: boolean): boolean {
    const { passage } = this;
    if (passage && passage.quote.exact.length > LONGEST_QUOTE) {
      this.typeAhead.release();
      this.dependencies.toast(
        `A highlight holds at most ${LONGEST_QUOTE} characters. Select less.`,
      );
    } else if (passage) {
      if (write) this.typeAhead.hold(passage.range);
      this.dependencies.highlight(this.dependencies.page, passage, this.colour, write);
    }
    this.hide();
    return passage !== null;
  }

  private follow(): void {
    // A phone puts its own menu above the words.
    const side = matchMedia("(pointer: coarse)").matches ? "below" : "above";
    if (this.passage) this.float?.moveBeside(this.passage.range.getBoundingClientRect(), side);
  }

  private focused(): Element | null | undefined {
    return this.float?.box.querySelector(":focus");
  }

  private onKey(event: KeyboardEvent): void {
    if (!this.passage) return;
    if (event.key === "Escape") this.hide();
    else if (event.key === "Tab" && !event.shiftKey && !this.focused()) {
      event.preventDefault();
      this.float?.box.querySelector("button")?.focus();
    }
  }

  private build(): Float {
    const choice = (label: string, colour?: Colour) =>
      button(label, () =>
        this.dependencies.unlessCovered(float, () => {
          this.colour = colour ?? this.colour;
          this.apply(!colour);
        }),
      );
    const swatches = (Object.keys(HIGHLIGHT_COLOURS) as Colour[]).map((colour) => {
      const swatch = Object.assign(choice("", colour), { title: `Highlight in ${colour}` });
      swatch.style.color = HIGHLIGHT_COLOURS[colour];
      return swatch;
    });
    const audience = create("small", {
      textContent: "Private",
      title: "Only you see it, until you share it from its note",
    });
    const float = new this.dependencies.Float(
      "toolbar",
      "Postil",
      ...swatches,
      choice("Note"),
      audience,
    );
    return float;
  }
}
