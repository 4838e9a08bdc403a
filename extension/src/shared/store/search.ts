/** Search over what is on this device. */

import MiniSearch from "minisearch";
import type { Note, Paper } from "../model/rows";
import type { Tables } from "./tables";
import { words } from "./tokenize";

/** Indexing yields after this long, so that typing stays fluid while a large library is read. */
const SLICE_MS = 8;

type Fields = Record<string, string>;

/** One slip in a short word and two in a long one. Two swapped letters count as two slips. */
const slipsAllowed = (term: string) =>
  term.length < 4 || /\d/.test(term) ? 0 : term.length < 5 ? 1 : 2;

export class LocalIndex<Row extends { id: string }> {
  private readonly index: MiniSearch<Fields>;
  private readonly indexed = new Map<string, Row>();

  constructor(
    boost: Record<string, number>,
    private readonly fieldsOf: (row: Row) => Fields,
  ) {
    this.index = new MiniSearch({
      fields: Object.keys(boost),
      tokenize: words,
      processTerm: (term) => term,
      autoVacuum: false,
      searchOptions: { boost, fuzzy: slipsAllowed, prefix: (_, at, all) => at === all.length - 1 },
    });
  }

  /** Rows are never altered in place, so only those that are new objects need reading. */
  async update(rows: ReadonlyMap<string, Row>): Promise<void> {
    for (const id of this.indexed.keys()) if (!rows.has(id)) this.forget(id);
    let sliceEnd = performance.now() + SLICE_MS;
    for (const [id, row] of rows) {
      if (this.indexed.get(id) === row) continue;
      this.forget(id);
      this.index.add({ ...this.fieldsOf(row), id });
      this.indexed.set(id, row);
      if (performance.now() > sliceEnd) {
        await new Promise((resolve) => setTimeout(resolve));
        sliceEnd = performance.now() + SLICE_MS;
      }
    }
  }

  /** The ids of the rows with every word, or failing that with all but one, best first. */
  search(query: string): string[] {
    const needed = new Set(words(query)).size;
    let hits = this.index.search(query, { combineWith: "AND" });
    if (hits.length === 0 && needed > 2) {
      hits = this.index.search(query).filter((hit) => hit.queryTerms.length >= needed - 1);
    }
    return hits.map((hit) => hit.id);
  }

  private forget(id: string): void {
    const row = this.indexed.get(id);
    if (!row) return;
    this.index.remove({ ...this.fieldsOf(row), id });
    this.indexed.delete(id);
  }
}

export function paperIndex(): LocalIndex<Paper> {
  return new LocalIndex<Paper>({ title: 4, authors: 2, source: 1, abstract: 0.5 }, (paper) => ({
    title: paper.title ?? "",
    authors: paper.authors.join(" "),
    source: [paper.venue, paper.year, ...paper.identifiers].join(" "),
    abstract: paper.abstract ?? "",
  }));
}

/** The saved papers whose nickname starts as typed. */
export function nicknamed(tables: Tables, typed: string): string[] {
  const letters = words(typed).join("");
  return [...tables.readings.values()]
    .filter(({ nickname }) => letters && nickname && words(nickname).join("").startsWith(letters))
    .map(({ id }) => id);
}

type TitledNote = Note & { title: string };

const titled = new WeakMap<Note, TitledNote>();

/** Each note with its paper's title. It is the same object for as long as neither changes. */
export function titledNotes(tables: Tables): Map<string, TitledNote> {
  const rows = new Map<string, TitledNote>();
  for (const note of tables.notes.values()) {
    const title = tables.paper(note.paper_id)?.title ?? "";
    const known = titled.get(note);
    const row = known?.title === title ? known : { ...note, title };
    titled.set(note, row);
    rows.set(note.id, row);
  }
  return rows;
}

export function noteIndex(): LocalIndex<TitledNote> {
  return new LocalIndex<TitledNote>({ tags: 2, body: 1, quote: 0.7, title: 0.5 }, (note) => ({
    title: note.title,
    tags: note.tags.join(" "),
    body: [note, ...note.conflicts].map(({ body }) => body).join(" "),
    quote: note.quote?.exact ?? "",
  }));
}
