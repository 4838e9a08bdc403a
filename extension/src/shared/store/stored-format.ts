/** What a device keeps. These shapes are a stored format: see DATABASE_VERSION in replica.ts. */

import type { Account, Entry, List, Note, Paper } from "../model/rows";
import type { Kind, Mutation, RowChange, SyncedSpace } from "./protocol";

/** A team that the account left or lost, remembered in case a restore brings it back. */
export interface Departure {
  space_id: string;
  checkpoint: string | null;
  deleted: boolean;
}

export interface SyncState {
  account: Account;
  epoch: string | null;
  checkpoint: string | null;
  spaces: SyncedSpace[];
  departures: Departure[];
  /** Counts the replies that moved this state. A reply is void if another overtook it. */
  turn: number;
  /** Counts restores. Rows of an earlier generation are shown until the refill is complete. */
  generation: number;
  /** True from a pull's first page to its last, and from a restore to the end of the refill. */
  partial: boolean;
}

export type StoredRow = RowChange & {
  generation: number;
  /** An own note or a remarked entry as it was, until the pull that took its words away is
   * complete. A later page may hold them in another place, and a restore may come first. */
  former?: { row: Note | Entry; lineage: string[]; paper?: Paper; list?: List };
};

export interface Queued {
  /** Its place in the outbox. */
  order: number;
  mutation: Mutation;
  at: string;
  /** "accepted" lasts until a pull brings the effect, so that the change never blinks out. */
  stage: "waiting" | "accepted" | "refused";
  refusal?: { code: string; message: string };
  /** Made from a refused change, and so not to be remade for the same reason again. */
  rescued?: boolean;
  /** The team that it writes to, the papers that it names and the note that it edits, as they
   * were. Its text can then be kept even if the team and its papers are taken away. */
  teamId?: string;
  papers: Paper[];
  note?: Pick<Note, "body" | "tags" | "quote" | "source" | "colour">;
}

export interface Snapshot {
  state: SyncState;
  rows: ReadonlyMap<string, StoredRow>;
  /** The same rows. A kind's array is replaced whenever one of them changes. */
  byKind: ReadonlyMap<string, readonly StoredRow[]>;
  outbox: readonly Queued[];
}

/** What one transaction writes. */
export interface Patch {
  state?: SyncState;
  rows?: StoredRow[];
  dropRows?: string[];
  queue?: Queued[];
  unqueue?: Queued[];
}

export function rowKey(row: { space_id: string; kind: Kind; id: string }): string {
  return `${row.space_id}/${row.kind}/${row.id}`;
}

export function initialState(account: Account): SyncState {
  return {
    account,
    epoch: null,
    checkpoint: null,
    spaces: [{ id: account.id, kind: "personal", name: account.name, role: "owner", cursor: 0 }],
    departures: [],
    turn: 0,
    generation: 0,
    partial: false,
  };
}
