import { expect, onTestFinished, test, vi } from "vitest";
import { draftOf } from "../../../../extension/src/shared/model/drafts";
import {
  agreeable,
  bodies,
  note,
  offline,
  open,
  PAPER,
  PERSONAL,
  page,
  refusal,
  verdicts,
} from "../../support/store";

const html = (status) => new Response("<html>Sign in to the Wi-Fi</html>", { status });
const pushed = (network) =>
  network.requests.filter(({ route }) => route === "push").map(({ body }) => body.mutations);
const PATIENT = { timeout: 30_000 };

test.each([
  ["a captive portal", () => html(200), "intercepted"],
  ["a proxy's sign-in page", () => html(401), "intercepted"],
  ["another service's JSON", () => Response.json({ ok: true }), "intercepted"],
  ["a revoked token", () => refusal(401, "signed_out"), "signed_out"],
  ["another account's session", () => refusal(409, "wrong_account"), "signed_out"],
  ["another protocol version", () => refusal(426, "protocol"), "outdated"],
  ["an address that the server disowns", () => refusal(400, "unknown_host"), "online"],
  ["a rate limit", () => refusal(429, "rate_limited"), "online"],
  ["a failing server", () => refusal(500, "internal"), "online"],
])("%s refuses nothing, and the same mutation is sent again", async (_, answer, connection) => {
  const { store, network } = await open(answer);
  await store.mutate([note("kept")], [PAPER]);
  await store.sync();
  expect(await store.query("status")).toMatchObject({ connection, pending: 1, unsent: 0 });

  network.answer = agreeable;
  await store.sync();

  const [first, second] = pushed(network);
  expect(second).toEqual(first);
  expect(await store.query("status")).toMatchObject({
    connection: "online",
    pending: 0,
    problem: null,
  });
});

test("a failed round is tried again without being asked", async () => {
  const { store, network } = await open(offline, { manual: false });
  await store.mutate([note("kept")], [PAPER]);
  await store.sync();

  network.answer = agreeable;

  await expect.poll(async () => (await store.query("status")).pending, PATIENT).toBe(0);
});

test("a 413 splits the batch until only the oversized change is refused", async () => {
  const { store, network } = await open((route, body) =>
    JSON.stringify(body).includes("huge") ? html(413) : agreeable(route, body),
  );
  await store.mutate(
    ["a", "b", "huge", "c", "d"].map((body) => note(body)),
    [PAPER],
  );

  await store.sync();

  const accepted = pushed(network).filter((batch) => !JSON.stringify(batch).includes("huge"));
  expect(accepted.flat().map(({ args }) => args.body)).toEqual(["a", "b", "c", "d"]);
  expect(await store.query("unsent")).toMatchObject([
    { text: "huge", reason: expect.stringMatching(/larger/) },
  ]);
});

test("a refused note waits with its later edits, and they are retried together", async () => {
  const judge = ({ name }) => (name === "note.create" ? "quota" : "not_found");
  const { store, network } = await open((_, { mutations }) =>
    mutations ? verdicts(mutations, judge) : page(),
  );
  const edit = { name: "note.edit", args: { id: "n", body: "one two", base_body: "one" } };
  await store.mutate([note("one", { id: "n" }), edit], [PAPER]);
  await store.sync();
  const unsent = await store.query("unsent");
  expect(unsent.map(({ text }) => text)).toEqual(["one", "one two"]);
  expect(await store.exportUnsent()).toMatch(/## Counting Pebbles.*Refused: quota.*one two/s);

  await store.settleUnsent(unsent[0].id, "retry");

  expect(await bodies(store)).toEqual(["one two"]);
  await store.sync();
  expect(new Set(pushed(network).flatMap((batch) => batch.map(({ id }) => id))).size).toBe(4);
});

test("an accepted change stays in view until a pull brings it", async () => {
  const { store } = await open((route, body) =>
    route === "push" ? verdicts(body.mutations) : offline(),
  );
  await store.mutate([note("in between")], [PAPER]);

  await store.sync();

  expect(await store.query("notes", {})).toMatchObject([{ body: "in between", pending: false }]);
});

test("a long first sync shows its progress, and resumes where it stopped", async () => {
  const shown = [];
  const pages = (_, { cursors }) => {
    const cursor = cursors.ada + 1;
    const change = {
      space_id: "ada",
      kind: "preference",
      id: `p${cursor}`,
      lineage: [],
      row: { value: cursor },
    };
    return page({ spaces: [{ ...PERSONAL, cursor }], changes: [change], remaining: 4 - cursor });
  };
  const { store, database } = await open(async (route, body) => {
    const { connection, progress } = await store.query("status");
    shown.push(connection === "online" ? progress : connection);
    return body.cursors.ada < 2 ? pages(route, body) : offline();
  });
  await store.sync();
  store.close();

  const { store: again, network } = await open(pages, { database });
  await again.sync();

  expect(shown).toEqual(["connecting", { done: 1, total: 4 }, { done: 2, total: 4 }]);
  expect(network.requests.map(({ body }) => body.cursors.ada)).toEqual([2, 3]);
  expect(await again.query("preference", "p1")).toBe(1);
});

test("a team is cleared on a record of removal, and not because it is missing", async () => {
  const team = { id: "lab", kind: "team", name: "Lab", role: "editor", cursor: 3 };
  const { store, network } = await open(() => page({ spaces: [PERSONAL, team] }));
  const after = async (reply) => {
    await store.sync();
    network.answer = () => page(reply);
    await store.sync();
    return (await store.query("spaces")).map(({ id }) => id);
  };

  expect(await after({})).toEqual(["ada", "lab"]);
  expect(await after({ removed: ["lab"] })).toEqual(["ada"]);
});

test.each([
  ["everything is sent", agreeable, agreeable, false],
  ["the server is out of reach", agreeable, offline, true],
  ["a restore has ended the session", agreeable, () => refusal(401, "signed_out"), true],
  [
    "a change was refused",
    (_, { mutations }) => (mutations ? verdicts(mutations, () => "quota") : page()),
    agreeable,
    true,
  ],
])("signing out erases only what the server surely has: %s", async (_, before, after, kept) => {
  const { store, network, database } = await open(before);
  await store.mutate([note("mine")], [PAPER]);
  await store.sync();
  network.answer = after;

  await store.signOut();

  expect((await indexedDB.databases()).some(({ name }) => name === database)).toBe(kept);
});

test("signing out keeps a draft for the next sign-in", async () => {
  const { store, database } = await open(agreeable);
  await store.saveDraft("note-new:pebbles", { ...draftOf({}), body: "half a thought" });

  await store.signOut();

  const { store: again } = await open(offline, { database });
  expect(await again.query("drafts")).toMatchObject([{ draft: { body: "half a thought" } }]);
});

test("tabs hold one stream between them, and another takes over when its tab closes", async () => {
  const streams = new Set();
  const answer = (route, body, { signal }) => {
    if (route !== "pokes") return agreeable(route, body);
    const stream = new ReadableStream({
      start(controller) {
        streams.add(controller);
        signal.addEventListener("abort", () => streams.delete(controller) && controller.close());
      },
    });
    return new Response(stream, { headers: { "Content-Type": "text/event-stream" } });
  };
  const first = await open(answer);
  const second = await open(answer, { database: first.database });
  onTestFinished(first.store.listen());
  onTestFinished(second.store.listen());
  await expect.poll(() => streams.size, PATIENT).toBe(1);
  const pulls = [first, second].map(({ store }) => vi.spyOn(store, "sync"));

  for (const part of ["da", "ta: pull\n\n"])
    [...streams][0].enqueue(new TextEncoder().encode(part));

  await expect
    .poll(() => pulls.filter((pull) => pull.mock.calls.length > 0).length, PATIENT)
    .toBe(1);
  const [stream] = streams;
  (pulls[0].mock.calls.length > 0 ? first : second).store.close();
  await expect.poll(() => streams.size === 1 && !streams.has(stream), PATIENT).toBe(true);
});
