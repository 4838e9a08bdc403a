/** After the server was restored: send back what it lost, then read everything again.
 *
 * Every row, deleted ones included, names the transaction that last wrote it. The rows whose
 * transactions the server no longer has go to the front of the outbox as they are. The server
 * weighs each against what it has, under the sender's present rights. */

import { waiting } from "./outbox";
import type { Losses, Recovery } from "./protocol";
import type { Entry, Note } from "./rows";
import type { Patch, Queued, Snapshot, StoredRow } from "./stored";
import { Tables } from "./tables";

/** Access is withdrawn before any text returns, and a list returns before its entries. */
const ORDER: Recovery["kind"][] = [
  "team",
  "member",
  "departure",
  "list",
  "entry",
  "note",
  "reading",
  "preference",
];

export function checkpointsHeld({ state, rows }: Snapshot): string[] {
  const held = new Set<string>();
  for (const { kind, lineage } of rows.values()) {
    if (lineage[0] && ORDER.includes(kind)) held.add(lineage[0]);
  }
  for (const { checkpoint } of state.departures) if (checkpoint) held.add(checkpoint);
  return [...held];
}

function recoveryOf(tables: Tables, stored: StoredRow, partial: boolean): Recovery | null {
  const { space_id, kind, id, lineage } = stored;
  const plain = { space_id, kind, id, lineage, row: stored.row };
  switch (stored.kind) {
    case "note": {
      const row = stored.row ?? (stored.former?.row as Note | undefined);
      // A note that is gone from here but present elsewhere has moved, and that row tells all.
      if (!stored.row && tables.notes.has(id)) return null;
      // In the middle of a pull, that row may be yet to come.
      if (!row) return partial ? null : plain;
      if (row.author_id !== tables.account.id) return row.hidden ? plain : null;
      return { ...plain, row, paper: tables.paper(row.paper_id) ?? stored.former?.paper };
    }
    case "entry": {
      const { former } = stored;
      const row = stored.row ?? (former?.row as Entry | undefined);
      // In the middle of a pull, the entry that its remark moved to may be yet to come.
      if (!row) return partial ? null : plain;
      const paper = tables.paper(row.paper_id) ?? former?.paper;
      const list = tables.lists.get(row.list_id);
      return { ...plain, row, lineage: former?.lineage ?? lineage, paper, list };
    }
    case "reading":
      return { ...plain, paper: stored.row ? tables.paper(id) : undefined };
    case "list":
    case "member":
    case "preference":
      return plain;
    default:
      return null;
  }
}

function recoveries(snapshot: Snapshot, lost: Set<string>): Recovery[] {
  const tables = new Tables(snapshot);
  const found: Recovery[] = [];
  for (const { id, kind, name, role } of snapshot.state.spaces) {
    if (kind !== "team" || role !== "owner") continue;
    found.push({ space_id: id, kind: "team", id, lineage: [], row: { name } });
  }
  for (const { space_id, checkpoint, deleted } of snapshot.state.departures) {
    if (!checkpoint || !lost.has(checkpoint)) continue;
    found.push({
      space_id,
      kind: "departure",
      id: space_id,
      lineage: [checkpoint],
      row: { deleted },
    });
  }
  for (const stored of snapshot.rows.values()) {
    const recovery =
      lost.has(stored.lineage[0] ?? "") && recoveryOf(tables, stored, snapshot.state.partial);
    if (recovery) found.push(recovery);
  }
  // An owner who stepped down must first name the successor.
  const rank = ({ kind, id }: Recovery) =>
    ORDER.indexOf(kind) + (kind === "member" && id === tables.account.id ? 0.5 : 0);
  return found.sort((a, b) => rank(a) - rank(b));
}

export function beginRecovery(snapshot: Snapshot, { lost, checkpoint }: Losses): Patch {
  const { state, outbox } = snapshot;
  const found = recoveries(snapshot, lost);
  const first = (outbox[0]?.order ?? 1) - found.length;
  // An acceptance may have been lost too. If it was not, the server still knows the id.
  const again = outbox
    .filter((item) => item.stage === "accepted")
    .map((item): Queued => ({ ...item, stage: "waiting" }));
  return {
    state: {
      ...state,
      epoch: null,
      // A further restore may take rows that this one spared, and must not go unnoticed.
      checkpoint,
      spaces: state.spaces.map((space) => ({ ...space, cursor: 0 })),
      turn: state.turn + 1,
      generation: state.generation + 1,
      partial: true,
    },
    queue: [
      ...found.map((args, index) => waiting(first + index, { name: "sync.recover", args })),
      ...again,
    ],
  };
}
