import { expect, test } from "vitest";
import { ACCOUNT, offline, open, PAPER, page, refusal, verdicts } from "./support";

function entry(list_id: string, checkpoint: string, remark: string | null) {
  const id = `${list_id}:${PAPER.id}`;
  const row = remark === null ? null : { id, list_id, paper_id: PAPER.id, remark, votes: [] };
  return { space_id: ACCOUNT.id, kind: "entry", id, lineage: [checkpoint], row };
}

/** A server that has only these checkpoints, oldest first. It notes the rows that come back. */
function restoredTo(known: string[], returned: string[] = []) {
  const checkpoint = known.at(-1);
  return (route, body) => {
    if (route === "lost") {
      const lost = body.checkpoints.filter((held) => !known.includes(held));
      return Response.json({ lost, checkpoint });
    }
    const reset = body.checkpoint !== null && !known.includes(body.checkpoint);
    if (route === "pull") return page({ checkpoint, reset });
    if (reset) return refusal(409, "restored");
    returned.push(...body.mutations.map(({ args }) => args.id));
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
