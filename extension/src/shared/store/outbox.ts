/** How changes enter the outbox, and what the server's verdicts do to them. */

import { newId } from "../model/ids";
import type { Change } from "../model/mutations";
import type { Paper } from "../model/rows";
import type { Mutation, Outgoing, Verdict } from "./protocol";
import { replay, replayOne } from "./replay";
import type { Patch, Queued, Snapshot } from "./stored-format";
import type { Tables } from "./tables";
import { reverseOf, withUndoId } from "./undo";
import { textOf } from "./unsent";

export const NOTE_CHARACTERS = 100_000;
const BATCH_MUTATIONS = 200;
/** Under the 1 MB at which proxies often stop, unless most of the text is outside ASCII. */
export const BATCH_CHARACTERS = 500_000;
/** Half of a surrogate pair cannot be sent as UTF-8, and PostgreSQL cannot store a NUL. */
const UNSTORABLE = /[\p{Surrogate}\0]/gu;

/** A copy that the caller can no longer alter, with nothing in it that the server cannot read. */
function sealed<T>(value: T): T {
  const mend = (_: string, part: unknown) =>
    typeof part === "string" ? part.replace(UNSTORABLE, "\uFFFD") : part;
  return JSON.parse(JSON.stringify(value, mend));
}

function checkLength({ args }: Change): void {
  if (!("body" in args) || !args.body || args.body.length <= NOTE_CHARACTERS) return;
  const length = [...args.body].length;
  if (length <= NOTE_CHARACTERS) return;
  const [has, most] = [length, NOTE_CHARACTERS].map((count) => count.toLocaleString("en"));
  throw new RangeError(
    `This note has ${has} characters, and the limit is ${most}. Split it in two.`,
  );
}

function paperIdsOf({ name, args }: Change): string[] {
  if (name === "paper.save") return [args.id];
  if ("paper_id" in args) return [args.paper_id];
  const placed = "papers" in args ? args.papers : "entries" in args ? args.entries : [];
  return placed.map(({ paper_id }) => paper_id);
}

function spaceOf(tables: Tables, { name, args }: Change): string | undefined {
  if ("space_id" in args) return args.space_id;
  if ("team_id" in args) return args.team_id;
  if ("list_id" in args) return tables.lists.get(args.list_id)?.space_id;
  if (!("id" in args)) return undefined;
  if (name.startsWith("team.")) return args.id;
  return (tables.notes.get(args.id) ?? tables.lists.get(args.id))?.space_id;
}

export function nextOrder(outbox: readonly Queued[]): number {
  return (outbox.at(-1)?.order ?? 0) + 1;
}

export function waiting(order: number, change: Outgoing, id = newId()): Queued {
  const mutation = { ...change, id };
  return { order, mutation, at: new Date().toISOString(), stage: "waiting", papers: [] };
}

export function enqueue(
  snapshot: Snapshot,
  changes: Change[],
  offered: Paper[],
): Patch & { undo: Change[] } {
  const tables = replay(snapshot);
  const known = new Map(sealed(offered).map((paper) => [paper.id, paper]));
  const first = nextOrder(snapshot.outbox);
  const undo: Change[][] = [];
  const queue = sealed(changes.map(withUndoId)).map((change, index) => {
    checkLength(change);
    undo.push(reverseOf(change, tables, snapshot.rows));
    const item = waiting(first + index, change);
    const note = "id" in change.args ? tables.notes.get(change.args.id) : undefined;
    const spaceId = spaceOf(tables, change);
    if (spaceId !== tables.account.id) item.teamId = spaceId;
    if (note) {
      const { body, tags, quote, source, colour } = note;
      item.note = { body: "body" in change.args ? "" : body, tags, quote, source, colour };
    }
    item.papers = (note ? [note.paper_id] : paperIdsOf(change)).flatMap(
      (id) => tables.paper(id) ?? known.get(id) ?? [],
    );
    replayOne(tables, item);
    return item;
  });
  return { queue, undo: undo.reverse().flat() };
}

export function nextBatch(outbox: readonly Queued[], most = BATCH_MUTATIONS): Mutation[] {
  const batch: Mutation[] = [];
  let characters = 0;
  for (const { stage, mutation } of outbox) {
    if (stage !== "waiting") continue;
    characters += JSON.stringify(mutation).length;
    if (batch.length === most || (batch.length > 0 && characters > BATCH_CHARACTERS)) break;
    batch.push(mutation);
  }
  return batch;
}

export function recordVerdicts({ outbox }: Snapshot, verdicts: Verdict[]): Patch {
  const byId = new Map(verdicts.map((verdict) => [verdict.id, verdict]));
  const queue: Queued[] = [];
  const unqueue: Queued[] = [];
  for (const item of outbox) {
    const verdict = byId.get(item.mutation.id);
    if (!verdict || item.stage !== "waiting") continue;
    if (verdict.ok) queue.push({ ...item, stage: "accepted" });
    // Nobody asked for a recovery, so its refusal is shown only when it holds text.
    else if (item.mutation.name === "sync.recover" && !textOf(item.mutation)) unqueue.push(item);
    else queue.push({ ...item, stage: "refused", refusal: verdict.error });
  }
  return { queue, unqueue };
}

/** Retrying a change also retries the refused ones that name what it would have made. */
export function settle(
  { outbox }: Snapshot,
  id: string,
  choice: "retry" | "discard",
): Patch | null {
  const refused = outbox.filter((item) => item.stage === "refused");
  const chosen = refused.find((item) => item.mutation.id === id);
  if (!chosen) return null;
  if (choice === "discard") return { unqueue: [chosen] };
  const made: string[] = [];
  const again = refused.filter((item) => {
    const { args } = item.mutation;
    const follows = item === chosen || made.some((madeId) => JSON.stringify(args).includes(madeId));
    if (follows && "id" in args) made.push(JSON.stringify(args.id));
    return follows;
  });
  // The server remembers its verdict on the old ids.
  const queue = again.map(({ refusal: _, ...item }, index) => ({
    ...item,
    ...waiting(nextOrder(outbox) + index, item.mutation),
    papers: item.papers,
  }));
  return { queue, unqueue: again };
}
