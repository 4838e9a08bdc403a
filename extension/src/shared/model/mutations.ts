import type { CslItem } from "./csl";
import type { Colour, Entry, Json, NoteSource, Quote, ReadingStatus, Role } from "./rows";

/** What a page or a person says about a paper that the server may not know. */
export interface PaperClaim {
  title: string | null;
  authors: string[];
  abstract: string | null;
  venue: string | null;
  year: number | null;
  url: string | null;
  pdf_url: string | null;
  /** Further URLs, and ids as "scheme:value". */
  links: string[];
  /** What the source says beyond the fields above. It also fills those that are empty. */
  csl?: CslItem;
  citation_count?: number | null;
}

export interface Placement {
  paper_id: string;
  /** A fractional key. Without one, the entry goes to the end. */
  position?: string;
}

/** The arguments of each mutation. A `base_` field is the text that the edit started from. */
export interface MutationArgs {
  "paper.save": { id: string; claim: PaperClaim };
  /** What a held paper's own page says. */
  "paper.fill": { paper_id: string; claim: PaperClaim };
  /** `changes` is a RecordEdit. The fields in `restore` go back to the original. */
  "paper.edit": {
    paper_id: string;
    space_id: string;
    changes?: Record<string, Json>;
    restore?: string[];
    undo_refresh?: boolean;
  };
  /** A null status un-saves the paper. */
  "reading.set": { paper_id: string; status: ReadingStatus | null; created_at?: string };
  "reading.tag": { paper_id: string; add_tags?: string[]; remove_tags?: string[] };
  "reading.nickname": { paper_id: string; nickname: string | null };
  "preference.set": { id: string; value: Json };

  "note.create": {
    id: string;
    space_id: string;
    paper_id: string;
    body: string;
    parent_id?: string | null;
    tags?: string[];
    quote?: Quote | null;
    source?: NoteSource | null;
    colour?: Colour | null;
  };
  "note.edit": {
    id: string;
    body?: string;
    base_body?: string;
    add_tags?: string[];
    remove_tags?: string[];
    colour?: Colour | null;
  };
  "note.resolve": { id: string; conflict_id: string; body: string; base_body: string };
  /** An undo gives the time and the thread that the note had there. */
  "note.move": { id: string; space_id: string; posted_at?: string; parent_id?: string | null };
  /** The store fills in `seen_conflicts`. Words that the deleter never saw keep the note alive. */
  "note.delete": { id: string; base_body: string; seen_conflicts?: string[] };
  "note.restore": { id: string };
  "note.hide": { id: string; hidden: boolean };

  "file.share": { id: string; team_id: string };
  "file.unshare": { id: string; team_id: string };
  /** Naming the paper that it is on settles a doubt, too. */
  "file.move": { id: string; paper_id: string };
  "file.delete": { id: string };

  "list.create": { id: string; space_id: string; name: string; description?: string };
  "list.edit": { id: string; name?: string; description?: string; base_description?: string };
  /** The store fills in the texts that it showed. A list with any other stays. */
  "list.delete": { id: string; base_description?: string; seen_remarks?: string[] };
  "list.restore": { id: string };

  "entry.add": { list_id: string; papers: Placement[] };
  "entry.edit": {
    list_id: string;
    paper_id: string;
    position?: string;
    remark?: string;
    base_remark?: string;
    presenter_id?: string | null;
    date?: string | null;
  };
  /** The store fills in `base_remarks` and `undo_id`. An entry with any other remark stays. */
  "entry.remove": {
    list_id: string;
    paper_ids: string[];
    base_remarks?: Record<string, string>;
    undo_id?: string;
  };
  "entry.transfer": { list_id: string; to_list_id: string; papers: Placement[]; undo_id?: string };
  /** Undoes the removal or the move that had this `undo_id`. `entries` are as they were shown. */
  "entry.restore": { list_id: string; undo_id: string; entries: Entry[] };
  "entry.vote": { list_id: string; paper_id: string; voted: boolean };

  "team.create": { id: string; name: string };
  "team.rename": { id: string; name: string };
  "team.delete": { id: string };
  "team.hand_over": { id: string; account_id: string };
  "member.set_role": { space_id: string; account_id: string; role: Role };
  /** Removing oneself is leaving. */
  "member.remove": { space_id: string; account_id: string };
  "member.share_status": { space_id: string; shares_status: boolean };
}

export type MutationName = keyof MutationArgs;

/** A change as a view asks for it. The store gives it an id. */
export type Change = { [N in MutationName]: { name: N; args: MutationArgs[N] } }[MutationName];

/** The changes that the store can reverse. */
export type UndoableChange = Extract<
  Change,
  {
    name:
      | "paper.edit"
      | "reading.set"
      | "preference.set"
      | "note.edit"
      | "note.move"
      | "note.delete"
      | "note.hide"
      | "list.delete"
      | "entry.add"
      | "entry.remove"
      | "entry.transfer";
  }
>;
