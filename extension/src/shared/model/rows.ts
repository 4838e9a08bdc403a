/** The rows that a pull delivers. Times are ISO 8601 in UTC, and are only ever shown. */

import type { CslItem } from "./csl";

export type Role = "owner" | "editor" | "viewer";
export type ReadingStatus = "to_read" | "reading" | "read";
export type Colour = "yellow" | "green" | "blue" | "pink" | "purple";
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export interface Account {
  /** Also the id of the account's personal space. */
  id: string;
  name: string;
  admin: boolean;
}

export interface Space {
  id: string;
  kind: "personal" | "team";
  name: string;
  role: Role;
}

export interface Appearance {
  id: string;
  venue: string | null;
  year: number | null;
  title: string | null;
  url: string | null;
  pdf_url: string | null;
}

export interface Paper {
  id: string;
  title: string | null;
  authors: string[];
  abstract: string | null;
  venue: string | null;
  year: number | null;
  /** Each is "scheme:value", such as "arxiv:2501.11120". */
  identifiers: string[];
  url: string | null;
  pdf_url: string | null;
  appearances: Appearance[];
  catalogue: boolean;
  sample: boolean;
  citation_count?: number | null;
  /** The whole record but its abstract. Search results and rows of older servers lack it. */
  csl?: CslItem;
  citation_key?: string | null;
  /** What was changed by hand, and if anything was, the fields as they would be without that. */
  edit?: Record<string, Json>;
  original?: Partial<Omit<Paper, "original">>;
  /** Whether an outside service's record was fetched for it. */
  refreshed?: boolean;
}

export interface PaperRow extends Paper {
  /** Ids of papers merged into this one, and the ids that this account's clients gave it. */
  aliases: string[];
  /** Of a paper's rows in several spaces, the highest gives the text. */
  rank?: number;
}

/** A saved paper. Its id is the paper's, and it lives in the personal space. */
export interface Reading {
  id: string;
  status: ReadingStatus;
  tags: string[];
  /** Missing from a row that an older server sent. */
  nickname?: string | null;
  created_at: string;
}

/** A member's reading status for a paper on a team's list. Its id is "account:paper". */
export interface TeamStatus {
  id: string;
  account_id: string;
  paper_id: string;
  status: ReadingStatus;
}

/** Its id is the account's. The row outlives the membership, so that old notes keep a name. */
export interface Member {
  id: string;
  name: string;
  role: Role;
  active: boolean;
  shares_status: boolean;
  /** Counts up from 0 in order of joining, and picks the member's colour. */
  seat: number;
}

export interface Quote {
  exact: string;
  prefix: string;
  suffix: string;
}

/** `box` is left, bottom, right and top, in the PDF's own coordinates. Pages count from 1. */
export interface PageRect {
  page: number;
  box: [number, number, number, number];
}

/** `page` and `rects` hold only in the file with this `sha256`. */
export interface PdfSource {
  type: "pdf";
  page: number;
  sha256?: string;
  rects?: PageRect[];
  /** The note is about what the rectangle shows, and its quote is only a label. */
  area?: boolean;
}

/** Where a note was made. */
export type NoteSource =
  { type: "abstract" } | { type: "web"; url: string; title?: string } | PdfSource;

/** The other text of a true overlap. Only the note's author receives it. */
export interface Conflict {
  id: string;
  body: string;
}

export interface Mention {
  account_id: string;
  name: string;
  /** When the note first had it. */
  at: string;
}

/** To anyone but its author, a deleted or hidden note has no body, tags or quote. */
export interface Note {
  id: string;
  space_id: string;
  paper_id: string;
  author_id: string;
  /** May name a note that is gone: replies outlive it. */
  parent_id: string | null;
  /** On a private copy, the team note that it was made from when its author left. */
  origin_id?: string | null;
  body: string;
  tags: string[];
  quote: Quote | null;
  /** Null or missing on older notes. */
  source?: NoteSource | null;
  colour: Colour | null;
  conflicts: Conflict[];
  /** Missing until the server has read the text for them. */
  mentions?: Mention[] | null;
  hidden: boolean;
  created_at: string;
  /** When it entered its present space. */
  posted_at: string;
  updated_at: string;
  deleted_at: string | null;
}

export interface List {
  id: string;
  space_id: string;
  name: string;
  description: string;
  created_by: string;
  created_at: string;
  deleted_at: string | null;
  /** Only while it is linked to a collection in Zotero. The server has the link's state. */
  zotero_link_id?: string;
}

/** Its id is "list:paper". Entries sort by position, then id, in code unit order. */
export interface Entry {
  id: string;
  list_id: string;
  paper_id: string;
  position: string;
  added_by: string;
  remark: string;
  /** The accounts that wrote in the remark. Only the server's rows have it. */
  remarked_by?: string[];
  presenter_id: string | null;
  /** A calendar day, as YYYY-MM-DD. */
  date: string | null;
  /** The accounts that voted for it. */
  votes: string[];
  created_at: string;
}

/** A small setting that follows the account, such as where triage stopped. Its id is its key. */
export interface Preference {
  id: string;
  value: Json;
}

/** A PDF, as one space has it. It has the same id in its owner's space and in each team's. */
export interface FileRow {
  id: string;
  space_id: string;
  owner_id: string;
  /** Null until the server has read it, unless the upload named a paper. */
  paper_id: string | null;
  name: string;
  state: "pending" | "ready" | "failed";
  error: string | null;
  sha256: string | null;
  size: number | null;
  /** The bytes so far, while the server fetches it. */
  received: number | null;
  pages: number | null;
  has_text: boolean | null;
  /** The papers that it may be. Its owner answers with `file.move`. */
  candidate_ids: string[];
  created_at: string;
}

export interface Rows {
  paper: PaperRow;
  reading: Reading;
  status: TeamStatus;
  member: Member;
  note: Note;
  list: List;
  entry: Entry;
  preference: Preference;
  file: FileRow;
}
