/** Keeps what is drawn and reported in step with the page and with the library. */

import type { PageReport, SavedState } from "../platform/page-messages";
import { type PagePaper, readPagePapers, type SavedStates, savedStatesOf } from "./page-papers";
import { callWorker } from "./rpc";

const SHORTEST_REST_MS = 100;
const LONGEST_REST_MS = 3000;
/** A page that never stops changing gets at most about a fifth of the time. */
const REST_PER_WORK = 4;

export interface SavedPaper {
  pagePaper: PagePaper;
  savedState: SavedState;
}

export interface Renderer {
  draw(saved: SavedPaper[]): Promise<void>;
  /** The ids of a paper's painted highlights, in reading order. */
  paintedOn(pagePaper: PagePaper): string[];
}

export class HostPage {
  papers: PagePaper[] = [];
  readonly #renderer: Renderer;
  /** Null while Postil is off here. */
  #savedStates: SavedStates | null = null;
  #chosenKey: string | null = null;
  #stale = new Set(["page"]);
  #queue: Promise<void> = Promise.resolve();
  #isWaiting = false;
  #rest = SHORTEST_REST_MS;
  #reported = "";

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  get isOn(): boolean {
    return this.#savedStates !== null;
  }

  savedState(pagePaper: PagePaper): SavedState | null {
    return this.#savedStates?.get(pagePaper.key) ?? null;
  }

  /** Updates soon or, in a hidden tab, at the next call after it is shown. */
  invalidate(what?: "page" | "library"): void {
    if (what) this.#stale.add(what);
    if (this.#isWaiting || document.hidden || !this.#stale.size) return;
    this.#isWaiting = true;
    setTimeout(async () => {
      await this.update();
      this.#isWaiting = false;
      this.invalidate();
    }, this.#rest);
  }

  /** Updates now, or after the update that is under way. */
  update(what?: "library"): Promise<void> {
    if (what) this.#stale.add(what);
    // What is on show stays if the worker cannot be reached. The user hears why on a click.
    this.#queue = this.#queue.then(() => this.#catchUp()).catch(console.debug);
    return this.#queue;
  }

  /** Among many papers, makes one the tab's paper. */
  choose({ key }: PagePaper): void {
    this.#chosenKey = key;
    this.#sendReport();
  }

  report(): PageReport {
    const listed = this.papers[0]?.entry ? this.papers.length : 0;
    const pagePaper = this.papers.find(({ key }) => !listed || key === this.#chosenKey);
    const painted = pagePaper ? this.#renderer.paintedOn(pagePaper) : [];
    const highlights = (pagePaper && this.savedState(pagePaper)?.highlights) ?? [];
    const missing = highlights.map(({ id }) => id).filter((id) => !painted.includes(id));
    return { url: location.href, paper: pagePaper?.paper ?? null, listed, painted, missing };
  }

  /** A page that returns from the back-forward cache must introduce itself again. */
  resume(): void {
    this.#reported = "";
    this.update("library");
  }

  async #catchUp(): Promise<void> {
    const stale = this.#stale;
    if (!stale.size) return;
    this.#stale = new Set();
    const started = performance.now();
    const papers = stale.has("page") ? await readPagePapers() : this.papers;
    const reading = performance.now() - started;
    try {
      this.#savedStates = await savedStatesOf(
        papers,
        stale.has("library") ? null : this.#savedStates,
      );
    } finally {
      this.papers = papers;
    }
    const drawingStarted = performance.now();
    await this.#renderer.draw(
      papers.flatMap((pagePaper) => {
        const savedState = this.savedState(pagePaper);
        return savedState ? [{ pagePaper, savedState }] : [];
      }),
    );
    this.#sendReport();
    const work = reading + performance.now() - drawingStarted;
    this.#rest = Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, REST_PER_WORK * work));
  }

  #sendReport(): void {
    const report = this.report();
    const json = JSON.stringify(report);
    if (json === this.#reported) return;
    this.#reported = json;
    callWorker("page.report", report).catch(console.debug);
  }
}
