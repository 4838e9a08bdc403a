/** The confirmed rows by kind and id: the ground on which the outbox is replayed. */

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
  PaperRow,
  Reading,
  Space,
  TeamStatus,
} from "../model/rows";
import { joinRows } from "./paper-view";
import { Recogniser } from "./recognise";
import type { Snapshot, StoredRow } from "./stored-format";

export class Tables {
  readonly account: Account;
  readonly spaces = new Map<string, Space>();
  readonly papers = new Map<string, Paper>();
  readonly aliases = new Map<string, string>();
  readonly readings = new Map<string, Reading>();
  readonly notes = new Map<string, Note>();
  readonly lists = new Map<string, List>();
  readonly entries = new Map<string, Entry>();
  readonly preferences = new Map<string, Json>();
  /** By file, then by space. */
  readonly files = new Map<string, Map<string, FileRow>>();
  /** By space, then by account. */
  readonly members = new Map<string, Map<string, Member>>();
  /** By "space:paper". */
  readonly statuses = new Map<string, TeamStatus[]>();
  private readonly paperRows = new Map<string, PaperInSpace[]>();
  private recogniser: Recogniser | undefined;

  constructor({ state, rows }: Snapshot) {
    this.account = state.account;
    for (const { id, kind, name, role } of state.spaces) {
      this.spaces.set(id, { id, kind, name, role });
    }
    for (const stored of rows.values()) this.take(stored);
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
    this.recogniser?.add(paper);
  }

  /** In order of precedence: the personal space, then teams by id. */
  paperInSpaces(id: string): PaperInSpace[] {
    return this.paperRows.get(this.paperId(id)) ?? [];
  }

  setPaperIn(spaceId: string, paper: PaperInSpace["paper"]): void {
    const others = this.paperRows.get(paper.id)?.filter((row) => row.spaceId !== spaceId) ?? [];
    const order = (row: PaperInSpace) => (row.spaceId === this.account.id ? "" : row.spaceId);
    const rows = [...others, { spaceId, paper }].sort((a, b) => compare(order(a), order(b)));
    this.paperRows.set(paper.id, rows);
    this.addPaper(joinRows(rows));
  }

  recognise(probe: PaperProbe): Paper | undefined {
    if (!this.recogniser) {
      this.recogniser = new Recogniser();
      for (const paper of this.papers.values()) this.recogniser.add(paper);
    }
    return this.recogniser.find(probe);
  }

  entryId(listId: string, paperId: string): string {
    return `${listId}:${this.paperId(paperId)}`;
  }

  membersOf(spaceId: string): Map<string, Member> {
    const members = this.members.get(spaceId) ?? new Map<string, Member>();
    this.members.set(spaceId, members);
    return members;
  }

  private take(stored: StoredRow): void {
    if (!stored.row) return;
    switch (stored.kind) {
      case "paper":
        this.takePaper(stored.row, stored.space_id);
        break;
      case "reading":
        this.readings.set(stored.id, stored.row);
        break;
      case "note":
        this.notes.set(stored.id, stored.row);
        break;
      case "list":
        this.lists.set(stored.id, stored.row);
        break;
      case "entry":
        this.entries.set(stored.id, stored.row);
        break;
      case "file":
        this.files.set(
          stored.id,
          (this.files.get(stored.id) ?? new Map()).set(stored.space_id, stored.row),
        );
        break;
      case "preference":
        this.preferences.set(stored.id, stored.row.value);
        break;
      case "member":
        this.membersOf(stored.space_id).set(stored.id, stored.row);
        break;
      case "status":
        append(this.statuses, `${stored.space_id}:${stored.row.paper_id}`, stored.row);
        break;
    }
  }

  private takePaper(paper: PaperRow, spaceId: string): void {
    this.setPaperIn(spaceId, paper);
    for (const alias of paper.aliases) this.aliases.set(alias, paper.id);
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
