/** Offers colours, "Note" and "Look up" beside a selection. */

import { HIGHLIGHT_COLOURS } from "../../../shared/anchor";
import { identify } from "../../../shared/model/identifiers";
import type { Colour } from "../../../shared/model/rows";
import { explain, unlessCovered } from "../controls/actions";
import { Float } from "../controls/float";
import { closeFrame, openFrame } from "../controls/frame";
import { toast } from "../controls/toast";
import { button, onUser } from "../elements";
import type { HostPage } from "../host-page";
import { selectedRange } from "../pointing";
import { callWorker } from "../rpc";
import { type Passage, selectedPassage } from "./passage";
import type { TypeAhead } from "./type-ahead";

/** Finding a reworded quote takes time in proportion to its length, at every visit. */
const LONGEST_QUOTE = 5000;

export class Toolbar {
  private float: Float | undefined;
  private passage: Passage | null = null;
  /** "Note" and the shortcuts go on in the colour last chosen. */
  private colour: Colour = "yellow";
  /** The page whose highlights go to a team. A site may turn to another without a reload. */
  private sharedOn: string | null | undefined;
  private readonly audience = this.guarded("", () => this.chooseAudience());

  constructor(
    private readonly page: HostPage,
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
    this.passage = selectedPassage(this.page, range);
    return this.apply(write);
  }

  offer(): void {
    const passage = selectedPassage(this.page);
    this.hide();
    if (!passage) return;
    this.passage = passage;
    this.float ??= this.build();
    this.audience.textContent = this.isShared ? "Team ▾" : "Private ▾";
    this.audience.className = this.isShared ? "shared" : "";
    this.float.offer();
    this.follow();
  }

  hide(): void {
    this.passage = null;
    this.float?.hide();
  }

  /** The worker knows which team. Its name stays out of the page. */
  setShared(shared: boolean): void {
    this.sharedOn = shared ? identify(location.href) : undefined;
    closeFrame();
    this.offer();
  }

  private get isShared(): boolean {
    return this.sharedOn === identify(location.href);
  }

  private chooseAudience(): void {
    const range = this.passage?.range ?? null;
    this.hide();
    callWorker("page.audience", { shared: this.isShared }).then(
      ({ frame }) => frame && openFrame(frame, range, "read"),
      explain,
    );
  }

  private highlight({ pagePaper, range, quote, source }: Passage, write: boolean): void {
    const selected = String(getSelection());
    const { page, colour, isShared: shared } = this;
    page.choose(pagePaper);
    callWorker("page.highlight", {
      paper: pagePaper.paper,
      quote,
      source,
      colour,
      shared,
      write,
    }).then(({ frame }) => {
      if (frame) openFrame(frame, write ? range : null, write ? "write" : "notice");
      // The user may have gone on to select something else.
      if (!write && String(getSelection()) === selected) getSelection()?.removeAllRanges();
      return page.update("library");
    }, explain);
  }

  private apply(write: boolean): boolean {
    const { passage } = this;
    if (passage && passage.quote.exact.length > LONGEST_QUOTE) {
      this.typeAhead.release();
      toast(`A highlight holds at most ${LONGEST_QUOTE} characters. Select less.`);
    } else if (passage) {
      if (write) this.typeAhead.hold(passage.range);
      this.highlight(passage, write);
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

  private guarded(label: string, action: () => void): HTMLButtonElement {
    return button(label, () => unlessCovered(this.float as Float, action));
  }

  private build(): Float {
    const swatches = (Object.keys(HIGHLIGHT_COLOURS) as Colour[]).map((colour) => {
      const swatch = this.guarded("", () => {
        this.colour = colour;
        this.apply(false);
      });
      swatch.title = `Highlight in ${colour}`;
      swatch.style.color = HIGHLIGHT_COLOURS[colour];
      return swatch;
    });
    Object.assign(this.audience, { title: "Who sees the highlight", ariaHasPopup: "dialog" });
    return new Float(
      "toolbar",
      "Postil",
      ...swatches,
      this.guarded("Note", () => this.apply(true)),
      this.guarded("Look up", () => callWorker("page.look_up", null).catch(explain)),
      this.audience,
    );
  }
}
