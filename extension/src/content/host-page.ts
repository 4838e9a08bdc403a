/** Keeps what is drawn and reported in step with the page and with the library. */

import type { PageReport, Standing } from "./messages";
import { readSubjects, type Standings, type Subject, standingsOf } from "./subjects";
import { ask } from "./worker";

const SHORTEST_REST_MS = 100;
const LONGEST_REST_MS = 3000;
/** A page that never stops changing gets at most about a fifth of the time. */
const REST_PER_WORK = 4;

export interface Held {
  subject: Subject;
  standing: Standing;
}

export interface View {
  draw(held: Held[]): Promise<void>;
  /** The ids of a paper's painted highlights, in reading order. */
  paintedOn(subject: Subject): string[];
}

export class HostPage {
  subjects: Subject[] = [];
  readonly #view: View;
  /** Null while Postil is off here. */
  #standings: Standings | null = null;
  #chosenKey: string | null = null;
  #stale = new Set(["page"]);
  #queue: Promise<void> = Promise.resolve();
  #isWaiting = false;
  #rest = SHORTEST_REST_MS;
  #reported = "";

  constructor(view: View) {
    this.#view = view;
  }

  get isOn(): boolean {
    return this.#standings !== null;
  }

  standing(subject: Subject): Standing | null {
    return this.#standings?.get(subject.key) ?? null;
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
  choose({ key }: Subject): void {
    this.#chosenKey = key;
    this.#sendReport();
  }

  report(): PageReport {
    const listed = this.subjects[0]?.entry ? this.subjects.length : 0;
    const subject = this.subjects.find(({ key }) => !listed || key === this.#chosenKey);
    const painted = subject ? this.#view.paintedOn(subject) : [];
    const highlights = (subject && this.standing(subject)?.highlights) ?? [];
    const missing = highlights.map(({ id }) => id).filter((id) => !painted.includes(id));
    return { url: location.href, paper: subject?.paper ?? null, listed, painted, missing };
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
    const subjects = stale.has("page") ? await readSubjects() : this.subjects;
    const reading = performance.now() - started;
    try {
      this.#standings = await standingsOf(subjects, stale.has("library") ? null : this.#standings);
    } finally {
      this.subjects = subjects;
    }
    const drawingStarted = performance.now();
    await this.#view.draw(
      subjects.flatMap((subject) => {
        const standing = this.standing(subject);
        return standing ? [{ subject, standing }] : [];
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
    ask("page.report", report).catch(console.debug);
  }
}
