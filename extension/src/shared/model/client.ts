/** What views know of the store. Every argument and result survives JSON, so that the
 * extension's pages can reach the store in the background worker by message. */

import type { Draft, StoredDraft } from "./drafts";
import type { Filter } from "./filters";
import type { Change } from "./mutations";
import type {
  Account,
  Entry,
  FileRow,
  Json,
  List,
  Member,
  Mention,
  Note,
  Paper,
  PaperRow,
  Reading,
  ReadingStatus,
  Space,
  TeamStatus,
} from "./rows";

export type ConnectionState =
  | "connecting"
  | "online"
  | "unreachable"
  /** Something answers, but not Postil: a captive portal or a proxy's error page. */
  | "intercepted"
  /** The token was revoked, or now belongs to another account. */
  | "signed_out"
  /** The server no longer speaks this client's protocol version. */
  | "outdated";

export interface SyncStatus {
  connection: ConnectionState;
  syncing: boolean;
  pending: number;
  unsent: number;
  /** Set during a pull of many pages. */
  progress: { done: number; total: number } | null;
  /** A sentence for the user, such as that this device's storage is full. */
  problem: string | null;
}

/** A change that the server refused, kept for its author. */
export interface Unsent {
  id: string;
  change: Change;
  /** The kind of thing that it changes, such as "note" or "entry". */
  subject: string;
  /** The paper that it is about, if there is just one. */
  paper: Paper | null;
  at: string;
  reason: string;
  text: string;
}

/** What the account has on one paper. */
export interface Holding {
  paper: Paper;
  reading: Reading | null;
  lists: List[];
  notes: number;
  /** The saved paper's tags, and those of the notes on it. */
  tags: string[];
}

/** A paper as one space has it. */
export interface PaperInSpace {
  spaceId: string;
  paper: Paper & Partial<PaperRow>;
}

export interface PaperProbe {
  /** Canonical, as "scheme:value". */
  identifiers?: string[];
  title?: string | null;
  authors?: string[];
  abstract?: string | null;
}

export type NoteView = Note & {
  author: string;
  seat: number | null;
  pending: boolean;
  mentions: Mention[];
};
/** As GET /files/ID gives it. `team_ids` are the account's teams that have it. */
export type FileView = Omit<FileRow, "space_id"> & { team_ids: string[] };
export type ListView = List & { size: number };
export type EntryView = Entry & {
  paper: Paper;
  status: ReadingStatus | null;
  team_statuses: TeamStatus[];
  notes: number;
};

/** The confirmed rows with the outbox replayed on top. A paper's id may be any of its aliases. */
export interface Library {
  account(): Account;
  status(): SyncStatus;
  spaces(): Space[];
  /** Departed members too. */
  members(spaceId: string): Member[];
  /** The present members of all the account's teams, but for itself. */
  teammates(): (Member & { space_id: string })[];
  holding(paperId: string): Holding | null;
  holdings(paperIds: string[]): (Holding | null)[];
  /** The personal space's comes first. */
  paperInSpaces(paperId: string): PaperInSpace[];
  /** Every paper that the account has saved, noted or put on a personal list, newest first. */
  saved(): Holding[];
  /** The held paper that each probe describes, if there is one. */
  recognise(probes: PaperProbe[]): (Holding | null)[];
  /** Oldest first, replies included, and the stubs of deleted notes that have replies. */
  notesOn(paperId: string): NoteView[];
  /** Live notes, newest first. */
  notes(filter: { spaceId?: string; authorId?: string; tag?: string }): NoteView[];
  /** The account's notes that wait for a choice between two versions, newest first. */
  conflicted(): NoteView[];
  /** The account's own tags, most used first. */
  tags(): { tag: string; count: number }[];
  lists(): ListView[];
  list(listId: string): ListView | null;
  entries(listId: string): EntryView[];
  /** The paper's entries in all lists. */
  entriesOn(paperId: string): EntryView[];
  /** The latest additions to team lists, newest first. */
  recentEntries(limit: number): EntryView[];
  /** The entries of all lists that have a date, earliest first. */
  schedule(): EntryView[];
  /** Oldest first. Without a paper, every file that the account may read. */
  files(paperId?: string): FileView[];
  file(fileId: string): FileView | null;
  bin(): { notes: NoteView[]; lists: ListView[] };
  unsent(): Unsent[];
  /** Newest first. */
  drafts(): StoredDraft[];
  preference(key: string): Json;
  /** Every tag on a saved paper or on a note, teammates' included. */
  knownTags(): string[];
  /** The ids of the papers on this device that pass the filters. Null for no filters. */
  papersMatching(filters: Filter[]): string[] | null;
  /** Searches what is on this device, with filters, and forgiving typos. */
  searchPapers(query: string, limit: number): Holding[];
  searchNotes(query: string, limit: number): NoteView[];
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export interface Client {
  query<K extends keyof Library>(
    name: K,
    ...args: Parameters<Library[K]>
  ): Promise<ReturnType<Library[K]>>;
  /** Resolves once all the changes are stored on this device, and rejects if none is.
   * `papers` are those that the changes name and that the store may not hold yet.
   * It resolves to the changes that would undo those of them that are undoable. */
  mutate(changes: Change[], papers?: Paper[]): Promise<Change[]>;
  /** Calls back whenever a query's answer may have changed. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
  /** Calls a route under /api/v1, and rejects with an ApiError. */
  request<T>(method: Method, path: string, body?: unknown): Promise<T>;
  sync(): Promise<void>;
  settleUnsent(id: string, choice: "retry" | "discard"): Promise<void>;
  /** Null drops the draft. */
  saveDraft(id: string, draft: Draft | null): Promise<void>;
  /** The text of all pending and refused changes and of all drafts, as Markdown. */
  exportUnsent(): Promise<string>;
}
