/** After the server was restored: send back what it lost, then read everything again.
 *
 * Every row, deleted ones included, names the transaction that last wrote it. The rows whose
 * transactions the server no longer has go to the front of the outbox as they are. The server
 * weighs each against what it has, under the sender's present rights. */

import type { Entry, List, Note } from "../model/rows";
import { waiting } from "./outbox";
import type { Losses, Recovery } from "./protocol";
import type { Patch, Queued, Snapshot, StoredRow } from "./stored-format";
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

/** About 1 MB. */
const MOST_ENTRY_LINEAGES = 40_000;

export function checkpointsHeld({ state, rows }: Snapshot): string[] {
  const held = new Set<string>();
  for (const { kind, lineage } of rows.values()) {
    if (lineage[0] && ORDER.includes(kind)) held.add(lineage[0]);
  }
  for (const { checkpoint } of state.departures) if (checkpoint) held.add(checkpoint);
  return [...held];
}

function plain({ space_id, kind, id, lineage, row }: StoredRow): Recovery {
  return { space_id, kind, id, lineage, row };
}

function noteRecoveries(tables: Tables, stored: StoredRow, partial: boolean): Recovery[] {
  const row = (stored.row ?? stored.former?.row) as Note | undefined;
  // A note that is gone from here but present elsewhere has moved, and that row tells all.
  if (!stored.row && tables.notes.has(stored.id)) return [];
  // In the middle of a pull, that row may be yet to come.
  if (!row) return partial ? [] : [plain(stored)];
  if (row.author_id !== tables.account.id) return row.hidden ? [plain(stored)] : [];
  return [{ ...plain(stored), row, paper: tables.paper(row.paper_id) ?? stored.former?.paper }];
}

function entryRecoveries(tables: Tables, stored: StoredRow, partial: boolean): Recovery[] {
  const { former } = stored;
  if (!stored.row && !partial) return [plain(stored)];
  return [former, stored].flatMap((version) => {
    const row = version?.row as Entry | null | undefined;
    if (!version || !row) return [];
    const paper = tables.paper(row.paper_id) ?? former?.paper;
    const list = tables.lists.get(row.list_id) ?? former?.list;
    if (!partial) return { ...plain(stored), paper, list };
    // In the middle of a pull, the entry that a remark moved to may be yet to come. So this one
    // claims no ancestors, which lets it add words but neither replace nor delete any.
    const lineage = version.lineage.slice(0, 1);
    return { ...plain(stored), row, lineage, paper, list: list && { ...list, deleted_at: null } };
  });
}

function listRecovery({ state, rows }: Snapshot, stored: StoredRow): Recovery {
  const row = stored.row as List | null;
  if (state.partial || (row && !row.deleted_at)) return plain(stored);
  const names = new Set<string>();
  for (const { kind, id, lineage } of rows.values()) {
    if (kind !== "entry" || !id.startsWith(`${stored.id}:`)) continue;
    for (const name of lineage) names.add(name);
  }
  return { ...plain(stored), entry_lineages: [...names].slice(0, MOST_ENTRY_LINEAGES) };
}

function recoveriesOf(snapshot: Snapshot, tables: Tables, stored: StoredRow): Recovery[] {
  switch (stored.kind) {
    case "note":
      return noteRecoveries(tables, stored, snapshot.state.partial);
    case "entry":
      return entryRecoveries(tables, stored, snapshot.state.partial);
    case "list":
      return [listRecovery(snapshot, stored)];
    case "reading":
      return [{ ...plain(stored), paper: stored.row ? tables.paper(stored.id) : undefined }];
    case "member":
    case "preference":
      return [plain(stored)];
    default:
      return [];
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
    if (lost.has(stored.lineage[0] ?? "")) found.push(...recoveriesOf(snapshot, tables, stored));
  }
  // An owner who stepped down must first name the successor, and a remark that was transferred
  // must be in its new place before it leaves the old.
  const late = ({ kind, id, row }: Recovery) =>
    kind === "member" ? id === tables.account.id : kind === "entry" && !(row as Entry)?.remark;
  const rank = (recovery: Recovery) => ORDER.indexOf(recovery.kind) + (late(recovery) ? 0.5 : 0);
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
