/** What one page of a pull does to the replica. */

import type { Entry, Note } from "../model/rows";
import type { PullReply } from "./protocol";
import { type Patch, rowKey, type Snapshot, type StoredRow, type SyncState } from "./stored-format";

function formerOf({ state, rows }: Snapshot, stored: StoredRow | undefined): StoredRow["former"] {
  if (!stored?.row || stored.former) return stored?.former;
  if (stored.kind !== "note" && stored.kind !== "entry") return undefined;
  const { row, space_id, lineage } = stored;
  if ("remark" in row ? !row.remark : row.author_id !== state.account.id) return undefined;
  const paper = rows.get(rowKey({ space_id, kind: "paper", id: row.paper_id }));
  const list = "list_id" in row && rows.get(rowKey({ space_id, kind: "list", id: row.list_id }));
  return {
    row,
    lineage,
    paper: (paper?.kind === "paper" && paper.row) || undefined,
    list: (list && list.kind === "list" && list.row) || undefined,
  };
}

function wroteIn(accountId: string, row: Note | Entry): boolean {
  return "remark" in row ? !!row.remarked_by?.includes(accountId) : row.author_id === accountId;
}

function nextState(state: SyncState, reply: PullReply): SyncState {
  const present = new Set(reply.spaces.map((space) => space.id));
  const removed = new Set(reply.removed);
  const complete = reply.remaining === 0;
  // A space that is merely missing is kept, unless a restore took it. Its cursor is then back
  // at 0, and what the account wrote in it has been sent back.
  const missing = state.spaces.filter(({ id }) => !present.has(id) && !removed.has(id));
  const gone = missing.filter(({ cursor }) => complete && cursor === 0);
  const departures = [
    ...reply.removed.map((space_id) => ({
      space_id,
      checkpoint: reply.checkpoint,
      deleted: reply.deleted?.includes(space_id) ?? false,
    })),
    ...gone.map(({ id }) => ({ space_id: id, checkpoint: null, deleted: false })),
  ];
  const known = state.departures.filter(({ space_id }) => !present.has(space_id));
  return {
    ...state,
    account: reply.account,
    epoch: reply.epoch,
    checkpoint: reply.checkpoint,
    spaces: [
      ...reply.spaces.map(({ id, kind, name, role, cursor }) => ({ id, kind, name, role, cursor })),
      ...missing.filter((space) => !gone.includes(space)),
    ],
    departures: [
      ...known,
      ...departures.filter(({ space_id }) => !known.some((old) => old.space_id === space_id)),
    ],
    partial: !complete,
  };
}

/** Null when the page holds nothing new, so that an idle device writes nothing. */
export function applyPull(snapshot: Snapshot, reply: PullReply): Patch | null {
  const before = snapshot.state;
  const state = nextState(before, reply);
  const unqueue = state.partial ? [] : snapshot.outbox.filter((item) => item.stage === "accepted");
  const unchanged = JSON.stringify(state) === JSON.stringify(before);
  if (unchanged && reply.changes.length === 0 && unqueue.length === 0) return null;

  const rows = new Map<string, StoredRow>();
  for (const change of reply.changes) {
    const key = rowKey(change);
    // An entry that is still there may be a new one, made after the old one was transferred.
    const displaces = state.partial && (!change.row || change.kind === "entry");
    const former = displaces ? formerOf(snapshot, snapshot.rows.get(key)) : undefined;
    rows.set(key, { ...change, generation: state.generation, ...(former && { former }) });
  }
  const tidy =
    before.spaces.some(({ id }) => reply.removed.includes(id)) ||
    state.spaces.length < before.spaces.length ||
    (before.partial && !state.partial);
  const dropRows = tidy ? sweep(snapshot, state, rows) : [];
  return { state: { ...state, turn: state.turn + 1 }, rows: [...rows.values()], dropRows, unqueue };
}

/** Finds the rows of spaces that are gone, and those that a refill did not bring again. */
function sweep(snapshot: Snapshot, state: SyncState, fresh: Map<string, StoredRow>): string[] {
  const kept = new Set(state.spaces.map((space) => space.id));
  const dropped: string[] = [];
  for (const [key, stored] of snapshot.rows) {
    if (fresh.has(key)) continue;
    if (state.partial) {
      if (kept.has(stored.space_id)) continue;
      const former = formerOf(snapshot, stored);
      // The private copies of what the account wrote there may be on a later page.
      if (former && wroteIn(state.account.id, former.row)) {
        fresh.set(key, { ...stored, row: null, former });
      } else dropped.push(key);
    } else if (!kept.has(stored.space_id) || stored.generation < state.generation) {
      dropped.push(key);
    } else if (stored.former) {
      fresh.set(key, { ...stored, former: undefined });
    }
  }
  return dropped;
}
