import { expect, test } from "vitest";
import {
  ACCOUNT,
  offline,
  open,
  PAPER,
  PERSONAL,
  page,
  refusal,
  verdicts,
} from "../../support/store";

function entry(list_id: string, checkpoint: string, remark: string | null) {
  const id = `${list_id}:${PAPER.id}`;
  const fields = { id, list_id, paper_id: PAPER.id, remark, remarked_by: [ACCOUNT.id], votes: [] };
  const row = remark === null ? null : fields;
  return { space_id: ACCOUNT.id, kind: "entry", id, lineage: [checkpoint], row };
}

/** A server that has only these checkpoints, oldest first. It notes the rows that come back. */
function restoredTo(known: string[], returned: unknown[] = [], describe = (args) => args.id) {
  const checkpoint = known.at(-1);
  return (route, body) => {
    if (route === "lost") {
      const lost = body.checkpoints.filter((held) => !known.includes(held));
      return Response.json({ lost, checkpoint });
    }
    const reset = body.checkpoint !== null && !known.includes(body.checkpoint);
    if (route === "pull") return page({ checkpoint, reset });
    if (reset) return refusal(409, "restored");
    returned.push(...body.mutations.map(({ args }) => describe(args)));
    return verdicts(body.mutations);
  };
}

/** The connection drops once that route has answered. */
function until(last: string, answer) {
  let over = false;
  return (route, body) => {
    if (over) return offline();
    over = route === last;
    return answer(route, body);
  };
}

test.each([
  ["rows to send back", "c4"],
  ["nothing to send back", "c2"],
])("an older backup is noticed during a recovery with %s", async (_, written) => {
  const changes = [entry("early", "c2", "Spared at first."), entry("late", written, "Later.")];
  const { store, network } = await open(() => page({ checkpoint: "c4", changes }));
  await store.sync();
  network.answer = until("lost", restoredTo(["c1", "c2", "c3"]));
  await store.sync();

  const returned = [];
  network.answer = restoredTo(["c1"], returned);
  await store.sync();

  expect(new Set(returned)).toEqual(new Set(changes.map(({ id }) => id)));
});

test.each([
  ["is sent back after a whole pull", 0, [`source:${PAPER.id}`]],
  ["is held back after half a pull, since its remark may have moved", 1, []],
])("an entry's removal %s", async (_, remaining, expected) => {
  const changes = [entry("source", "c2", null)];
  const { store, network } = await open(
    until("pull", () => page({ checkpoint: "c2", changes, remaining })),
  );
  await store.sync();

  const returned = [];
  network.answer = restoredTo(["c1"], returned);
  await store.sync();

  expect(returned).toEqual(expected);
  expect(await store.query("status")).toMatchObject({ connection: "online", pending: 0 });
});

const remarkAndLineage = ({ row, lineage }) => [row.remark, lineage];

test("an entry that replaced a transferred one in half a pull cannot erase its remark", async () => {
  const remarked = { ...entry("source", "c2", "Worth a talk."), lineage: ["c2", "c1"] };
  const { store, network } = await open(() => page({ checkpoint: "c2", changes: [remarked] }));
  await store.sync();
  const addedAgain = { ...entry("source", "c4", ""), lineage: ["c4", "c3", "c2", "c1"] };
  network.answer = until("pull", () =>
    page({ checkpoint: "c4", changes: [addedAgain], remaining: 1 }),
  );
  await store.sync();

  const returned = [];
  network.answer = restoredTo(["c1"], returned, remarkAndLineage);
  await store.sync();

  expect(returned).toEqual([
    ["Worth a talk.", ["c2"]],
    ["", ["c4"]],
  ]);
});

test("an own remark outlasts a removal from its team until the pull is complete", async () => {
  const spaces = [PERSONAL, { id: "lab", kind: "team", name: "Lab", role: "editor", cursor: 1 }];
  const changes = [{ ...entry("shortlist", "c2", "Mine."), space_id: "lab" }];
  const { store, network } = await open(() => page({ checkpoint: "c2", spaces, changes }));
  await store.sync();
  network.answer = until("pull", () => page({ checkpoint: "c3", removed: ["lab"], remaining: 1 }));
  await store.sync();

  const returned = [];
  network.answer = restoredTo(["c1"], returned, remarkAndLineage);
  await store.sync();

  expect(returned).toContainEqual(["Mine.", ["c2"]]);
});
