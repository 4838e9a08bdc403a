/** The confirmed rows by kind and id, on which the outbox is replayed.
 *
 * Making one is cheap: a kind is indexed only when its rows have changed. */

import type { PaperInSpace, PaperProbe } from "../model/client";
import type {
  Account,
  Entry,
  FileRow,
  Json,
  List,
  Member,
  Note,
  Paper,
  Reading,
  Space,
  TeamStatus,
} from "../model/rows";
import { joinRows } from "./paper-view";
import type { Kind } from "./protocol";
import { Recogniser } from "./recognise";
import type { Snapshot, StoredRow } from "./stored-format";
import { Table } from "./table";

type Present<K extends Kind> = {
  id: string;
  space_id: string;
  row: NonNullable<Extract<StoredRow, { kind: K }>["row"]>;
};

const NO_ROWS: readonly StoredRow[] = [];
const recognisers = new WeakMap<object, Recogniser>();

function indexOf<K extends Kind, T>(kind: K, index: (rows: Present<K>[], me: string) => T) {
  const made = new WeakMap<object, T>();
  return ({ byKind, state }: Snapshot): T => {
    const rows = byKind.get(kind) ?? NO_ROWS;
    const present = () => rows.filter(({ row }) => row) as unknown as Present<K>[];
    const found = made.get(rows) ?? index(present(), state.account.id);
    made.set(rows, found);
    return found;
  };
}

function byId<Row>(rows: { id: string; row: Row }[]): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const { id, row } of rows) found.set(id, row);
  return found;
}

function nested<Row>(rows: [outer: string, inner: string, Row][]) {
  const found = new Map<string, Map<string, Row>>();
  for (const [outer, inner, row] of rows) {
    found.set(outer, (found.get(outer) ?? new Map()).set(inner, row));
  }
  return found;
}

/** In order of precedence: the personal space, then teams by id. */
function withRow(rows: PaperInSpace[] = [], added: PaperInSpace, me: string): PaperInSpace[] {
  const order = ({ spaceId }: PaperInSpace) => (spaceId === me ? "" : spaceId);
  const others = rows.filter(({ spaceId }) => spaceId !== added.spaceId);
  return [...others, added].sort((a, b) => compare(order(a), order(b)));
}

const INDEXES = {
  readings: indexOf("reading", byId),
  notes: indexOf("note", byId),
  lists: indexOf("list", byId),
  entries: indexOf("entry", byId),
  preferences: indexOf("preference", (rows) => new Map(rows.map((it) => [it.id, it.row.value]))),
  files: indexOf("file", (rows) => nested(rows.map((it) => [it.id, it.space_id, it.row]))),
  members: indexOf("member", (rows) => nested(rows.map((it) => [it.space_id, it.id, it.row]))),
  statuses: indexOf("status", (rows) => {
    const statuses = new Map<string, TeamStatus[]>();
    for (const { space_id, row } of rows) append(statuses, `${space_id}:${row.paper_id}`, row);
    return statuses;
  }),
  papers: indexOf("paper", (rows, me) => {
    const inSpaces = new Map<string, PaperInSpace[]>();
    const aliases = new Map<string, string>();
    for (const { space_id: spaceId, row: paper } of rows) {
      inSpaces.set(paper.id, withRow(inSpaces.get(paper.id), { spaceId, paper }, me));
      for (const alias of paper.aliases) aliases.set(alias, paper.id);
    }
    const papers = new Map([...inSpaces].map(([id, each]) => [id, joinRows(each)]));
    return { papers, aliases, inSpaces };
  }),
};

export class Tables {
  readonly account: Account;
  readonly spaces: Table<Space>;
  readonly papers: Table<Paper>;
  readonly aliases: Table<string>;
  readonly readings: Table<Reading>;
  readonly notes: Table<Note>;
  readonly lists: Table<List>;
  readonly entries: Table<Entry>;
  readonly preferences: Table<Json>;
  /** By file, then by space. */
  readonly files: Table<ReadonlyMap<string, FileRow>>;
  /** By space, then by account. */
  readonly members: Table<ReadonlyMap<string, Member>>;
  /** By "space:paper". */
  readonly statuses: Table<readonly TeamStatus[]>;
  private readonly paperRows: Table<PaperInSpace[]>;

  constructor(snapshot: Snapshot) {
    this.account = snapshot.state.account;
    const spaces = snapshot.state.spaces.map(({ id, kind, name, role }) => {
      return [id, { id, kind, name, role }] as const;
    });
    this.spaces = new Table(new Map(spaces), JSON.stringify(spaces));
    const { papers, aliases, inSpaces } = INDEXES.papers(snapshot);
    this.papers = new Table(papers);
    this.aliases = new Table(aliases);
    this.paperRows = new Table(inSpaces);
    this.readings = new Table(INDEXES.readings(snapshot));
    this.notes = new Table(INDEXES.notes(snapshot));
    this.lists = new Table(INDEXES.lists(snapshot));
    this.entries = new Table(INDEXES.entries(snapshot));
    this.preferences = new Table(INDEXES.preferences(snapshot));
    this.files = new Table(INDEXES.files(snapshot));
    this.members = new Table(INDEXES.members(snapshot));
    this.statuses = new Table(INDEXES.statuses(snapshot));
  }

  /** The permanent id of a paper named by any of its ids. */
  paperId(id: string): string {
    return this.papers.has(id) ? id : (this.aliases.get(id) ?? id);
  }

  paper(id: string): Paper | undefined {
    return this.papers.get(this.paperId(id));
  }

  addPaper(paper: Paper): void {
    this.papers.set(paper.id, paper);
    recognisers.get(this.papers.contents)?.add(paper);
  }

  /** In order of precedence. */
  paperInSpaces(id: string): PaperInSpace[] {
    return this.paperRows.get(this.paperId(id)) ?? [];
  }

  setPaperIn(spaceId: string, paper: PaperInSpace["paper"]): void {
    const rows = withRow(this.paperRows.get(paper.id), { spaceId, paper }, this.account.id);
    this.paperRows.set(paper.id, rows);
    this.addPaper(joinRows(rows));
  }

  recognise(probe: PaperProbe): Paper | undefined {
    const { contents } = this.papers;
    let recogniser = recognisers.get(contents);
    if (!recogniser) {
      recogniser = new Recogniser();
      for (const paper of contents.values()) recogniser.add(paper);
      recognisers.set(contents, recogniser);
    }
    return recogniser.find(probe);
  }

  entryId(listId: string, paperId: string): string {
    return `${listId}:${this.paperId(paperId)}`;
  }
}

export function append<T>(groups: Map<string, T[]>, key: string, value: T): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Code unit order, which is the same in every locale and on the server. */
export function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function byPosition(a: Entry, b: Entry): number {
  return compare(a.position, b.position) || compare(a.id, b.id);
}
