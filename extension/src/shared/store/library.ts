/** Answers the views' queries from the replayed rows. Each grouping is made on first use, and again
 * only when a table that it read has changed. */

import { computed, signal } from "@preact/signals-core";
import type {
  EntryView,
  FileView,
  Holding,
  Library,
  ListView,
  NoteView,
  PaperProbe,
} from "../model/client";
import { countTags, distinctTags, type Filter, hasTag } from "../model/filters";
import { mentioned } from "../model/mentions";
import type { Entry, List, Mention, Note } from "../model/rows";
import { entryViewer } from "./entry-views";
import { paperMatches } from "./filtering";
import { replay } from "./replay";
import type { Snapshot } from "./stored-format";
import { append, byPosition, compare, type Tables } from "./tables";
import { unsentOf } from "./unsent";
import { WatchedTables } from "./watched-tables";

/** The store answers these itself: they need more than the rows. */
export type LiveQuery = "status" | "drafts" | "searchPapers" | "searchNotes";

function cached<T>(make: () => T): () => T {
  const made = computed(make);
  return () => made.value;
}

function groupBy<T>(rows: Iterable<T>, keyOf: (row: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const row of rows) append(groups, keyOf(row), row);
  return groups;
}

/** A sort that starts from its last result's order, and so takes one pass after a small change. */
function resorter<T>(order: (a: T, b: T) => number): (rows: T[]) => T[] {
  let places: number[] = [];
  return (rows) => {
    places = places.filter((at) => at < rows.length);
    while (places.length < rows.length) places.push(places.length);
    return places.sort((a, b) => order(rows[a] as T, rows[b] as T)).map((at) => rows[at] as T);
  };
}

type Created = { id: string; created_at: string };

const oldestFirst = (a: Created, b: Created) =>
  compare(a.created_at, b.created_at) || compare(a.id, b.id);

const lastDeletedFirst = (a: Note | List, b: Note | List) =>
  compare(b.deleted_at ?? "", a.deleted_at ?? "") || compare(a.id, b.id);

/** A row is replaced, never altered, so its view outlives the change of any other row. */
const noteViews = new WeakMap<Note, NoteView>();

const NO_MENTIONS: Mention[] = [];

export class LocalLibrary implements Omit<Library, LiveQuery> {
  readonly tables: Tables;
  private readonly watched: WatchedTables;
  private readonly outbox = signal<Snapshot["outbox"]>([]);
  private readonly newestNotesFirst = resorter<Note>((a, b) => oldestFirst(b, a));
  private readonly newestEntriesFirst = resorter<Entry>((a, b) => oldestFirst(b, a));

  constructor(snapshot: Snapshot) {
    this.watched = new WatchedTables(replay(snapshot));
    this.tables = this.watched.tables;
    this.outbox.value = snapshot.outbox;
  }

  update(snapshot: Snapshot): void {
    this.watched.show(replay(snapshot));
    this.outbox.value = snapshot.outbox;
  }

  private readonly notesByPaper = cached(() =>
    groupBy(this.tables.notes.values(), (note) => this.tables.paperId(note.paper_id)),
  );
  private readonly liveNotes = cached(() =>
    this.newestNotesFirst([...this.tables.notes.values()])
      .filter((note) => this.isLive(note))
      .map((note) => this.noteView(note)),
  );
  private readonly entriesByList = cached(() =>
    groupBy(this.tables.entries.values(), (entry) => entry.list_id),
  );
  private readonly entriesByPaper = cached(() =>
    groupBy(this.tables.entries.values(), (entry) => entry.paper_id),
  );
  private readonly entryViewer = cached(() => {
    const noted = [...this.notesByPaper().keys()];
    return entryViewer(this.tables, new Map(noted.map((id) => [id, this.liveNotesOn(id).length])));
  });
  private readonly fileViews = cached(() =>
    [...this.tables.files.keys()].flatMap((id) => this.file(id) ?? []).sort(oldestFirst),
  );
  /** As text, which stays the same through changes that name no id. */
  private readonly pendingIds = cached(() =>
    this.outbox.value
      .flatMap(({ stage, mutation: { args } }) =>
        stage === "waiting" && "id" in args ? args.id : [],
      )
      .join(" "),
  );
  private readonly pendingNotes = cached(() => new Set(this.pendingIds().split(" ")));

  account() {
    return this.tables.account;
  }

  spaces() {
    return [...this.tables.spaces.values()].sort(
      (a, b) => compare(a.kind, b.kind) || a.name.localeCompare(b.name) || compare(a.id, b.id),
    );
  }

  members(spaceId: string) {
    return [...(this.tables.members.get(spaceId)?.values() ?? [])].sort((a, b) => a.seat - b.seat);
  }

  teammates() {
    return [...this.tables.spaces.keys()].flatMap((space_id) =>
      this.members(space_id)
        .filter(({ id, active }) => active && id !== this.tables.account.id)
        .map((member) => ({ ...member, space_id })),
    );
  }

  holding(paperId: string): Holding | null {
    const paper = this.tables.paper(paperId);
    if (!paper) return null;
    const lists = (this.entriesByPaper().get(paper.id) ?? [])
      .flatMap((entry) => this.tables.lists.get(entry.list_id) ?? [])
      .filter((list) => !list.deleted_at);
    const reading = this.tables.readings.get(paper.id) ?? null;
    const notes = this.liveNotesOn(paper.id);
    const tags = distinctTags(
      [reading, ...notes.toSorted(oldestFirst)].flatMap((row) => row?.tags ?? []),
    );
    return { paper, reading, lists: lists.sort(oldestFirst), notes: notes.length, tags };
  }

  knownTags() {
    const rows = [...this.tables.readings.values(), ...this.liveNotes()];
    return [...new Set(rows.flatMap((row) => row.tags))];
  }

  papersMatching(filters: Filter[]) {
    if (filters.length === 0) return null;
    return [...this.tables.papers.keys()].filter((id) => {
      const held = this.holding(id);
      return held && paperMatches(held, filters);
    });
  }

  holdings(paperIds: string[]) {
    return paperIds.map((id) => this.holding(id));
  }

  paperInSpaces(paperId: string) {
    return this.tables.paperInSpaces(paperId);
  }

  saved() {
    const { account, readings, notes, entries, lists } = this.tables;
    const since = new Map<string, string>();
    const see = (paperId: string, at: string) => {
      if (at < (since.get(paperId) ?? "~")) since.set(paperId, at);
    };
    for (const reading of readings.values()) see(reading.id, reading.created_at);
    for (const note of notes.values()) {
      if (note.author_id === account.id && !note.deleted_at) see(note.paper_id, note.created_at);
    }
    for (const entry of entries.values()) {
      const list = lists.get(entry.list_id);
      if (list?.space_id === account.id && !list.deleted_at) see(entry.paper_id, entry.created_at);
    }
    return [...since]
      .sort((a, b) => compare(b[1], a[1]) || compare(a[0], b[0]))
      .flatMap(([paperId]) => this.holding(paperId) ?? []);
  }

  recognise(probes: PaperProbe[]) {
    return probes.map((probe) => {
      const paper = this.tables.recognise(probe);
      return paper ? this.holding(paper.id) : null;
    });
  }

  notesOn(paperId: string) {
    const notes = this.notesByPaper().get(this.tables.paperId(paperId)) ?? [];
    const answered = new Set(notes.map((note) => !note.deleted_at && note.parent_id));
    return notes
      .filter((note) => !note.deleted_at || answered.has(note.id))
      .sort(oldestFirst)
      .map((note) => this.noteView(note));
  }

  conflicted() {
    return [...this.tables.notes.values()]
      .filter((note) => note.conflicts.length > 0 && this.isLive(note))
      .sort((a, b) => oldestFirst(b, a))
      .map((note) => this.noteView(note));
  }

  notes({ spaceId, authorId, tag }: Parameters<Library["notes"]>[0]) {
    return this.liveNotes().filter(
      (note) =>
        (!spaceId || note.space_id === spaceId) &&
        (!authorId || note.author_id === authorId) &&
        (!tag || hasTag(note.tags, tag)),
    );
  }

  tags() {
    const { account, notes, readings } = this.tables;
    const own = [...notes.values()].filter((n) => n.author_id === account.id && !n.deleted_at);
    return countTags([...own, ...readings.values()].map((row) => row.tags));
  }

  lists() {
    return [...this.tables.lists.values()]
      .filter((list) => !list.deleted_at)
      .sort(oldestFirst)
      .map((list) => this.listView(list));
  }

  list(listId: string) {
    const list = this.tables.lists.get(listId);
    return list ? this.listView(list) : null;
  }

  entries(listId: string) {
    return this.entryViews((this.entriesByList().get(listId) ?? []).sort(byPosition));
  }

  entriesOn(paperId: string) {
    const entries = this.entriesByPaper().get(this.tables.paperId(paperId)) ?? [];
    return this.entryViews(this.liveEntries(entries).sort(oldestFirst));
  }

  recentEntries(limit: number) {
    const { lists, account } = this.tables;
    const shared = this.liveEntries().filter(
      (entry) => lists.get(entry.list_id)?.space_id !== account.id,
    );
    return this.entryViews(this.newestEntriesFirst(shared).slice(0, limit));
  }

  schedule() {
    const dated = this.liveEntries().filter((entry) => entry.date);
    return this.entryViews(
      dated.sort((a, b) => compare(a.date ?? "", b.date ?? "") || byPosition(a, b)),
    );
  }

  files(paperId?: string) {
    const all = this.fileViews();
    return paperId ? all.filter((file) => file.paper_id === this.tables.paperId(paperId)) : all;
  }

  file(fileId: string): FileView | null {
    const { files, account } = this.tables;
    const copies = files.get(fileId);
    const team_ids = [...(copies?.keys() ?? [])].filter((id) => id !== account.id).sort(compare);
    const row = copies?.get(account.id) ?? copies?.get(team_ids[0] ?? "");
    if (!row) return null;
    const { space_id: _, ...file } = row;
    return { ...file, paper_id: file.paper_id && this.tables.paperId(file.paper_id), team_ids };
  }

  bin() {
    const { account, notes, lists, spaces } = this.tables;
    return {
      notes: [...notes.values()]
        .filter((note) => note.deleted_at && note.author_id === account.id)
        .sort(lastDeletedFirst)
        .map((note) => this.noteView(note)),
      lists: [...lists.values()]
        .filter((list) => list.deleted_at && spaces.get(list.space_id)?.role !== "viewer")
        .sort(lastDeletedFirst)
        .map((list) => this.listView(list)),
    };
  }

  unsent() {
    return this.outbox.value.filter((item) => item.stage === "refused").map(unsentOf);
  }

  preference(key: string) {
    return this.tables.preferences.get(key) ?? null;
  }

  isLive(note: Note): boolean {
    return !note.deleted_at && (!note.hidden || note.author_id === this.tables.account.id);
  }

  noteView(note: Note): NoteView {
    const { account, members } = this.tables;
    const member = members.get(note.space_id)?.get(note.author_id);
    const author = note.author_id === account.id ? account.name : (member?.name ?? "Former member");
    const seat = note.space_id === account.id ? null : (member?.seat ?? null);
    const pending = this.pendingNotes().has(note.id);
    const known = noteViews.get(note);
    const mentions = note.mentions ?? this.mentionsInText(note);
    const same = known?.author === author && known.seat === seat && known.pending === pending;
    if (same && known.mentions === mentions) return known;
    const view = { ...note, author, seat, pending, mentions };
    noteViews.set(note, view);
    return view;
  }

  private mentionsInText({ body, space_id, posted_at }: Note): Mention[] {
    if (!body.includes("@")) return NO_MENTIONS;
    const people = mentioned(body, this.members(space_id));
    return people.map(({ id, name }) => ({ account_id: id, name, at: posted_at }));
  }

  private listView(list: List): ListView {
    return { ...list, size: this.entriesByList().get(list.id)?.length ?? 0 };
  }

  private liveEntries(entries: Iterable<Entry> = this.tables.entries.values()): Entry[] {
    const { lists } = this.tables;
    return [...entries].filter((entry) => lists.get(entry.list_id)?.deleted_at === null);
  }

  private entryViews(entries: Entry[]): EntryView[] {
    return entries.map(this.entryViewer()).filter((view) => view !== null);
  }

  private liveNotesOn(paperId: string): Note[] {
    return (this.notesByPaper().get(paperId) ?? []).filter((note) => this.isLive(note));
  }
}
