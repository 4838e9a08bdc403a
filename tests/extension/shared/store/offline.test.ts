import fc from "fast-check";
import { expect, test, vi } from "vitest";
import * as changes from "../../../../extension/src/shared/model/changes";
import { claimOf } from "../../../../extension/src/shared/model/claims";
import { bodies, note, offline, open, PAPER, paper } from "../../support/store";

test("what is written offline is there after a restart, marked as pending", async () => {
  const { store, database } = await open();
  await store.mutate([note("first thought")], [PAPER]);
  await store.sync();
  expect(await store.query("status")).toMatchObject({ connection: "unreachable", pending: 1 });
  store.close();

  const { store: again } = await open(offline, { database, server: "http://moved.invalid" });

  expect(await again.query("notesOn", PAPER.id)).toMatchObject([
    { body: "first thought", pending: true },
  ]);
  expect(await again.query("saved")).toMatchObject([{ paper: PAPER, notes: 1 }]);
});

test("a paper saved offline is recognised by its address, and saving it twice makes one", async () => {
  const { store } = await open();
  const claim = claimOf(paper("x", { title: "Tides", url: "https://arxiv.org/abs/2501.00001v2" }));
  const [first, second] = [changes.savePaper(claim), changes.savePaper(claim)];
  await store.mutate(first.changes);
  await store.mutate([...second.changes, note("hm", { paper_id: second.id })]);

  const probes = [{ identifiers: ["arxiv:2501.00001"] }, { title: "Tides", authors: ["Bo Li"] }];
  expect(await store.query("recognise", probes)).toMatchObject([
    { paper: { id: first.id }, notes: 1 },
    null,
  ]);
  expect(await store.query("saved")).toHaveLength(1);
});

test.each([
  ["difusion modles", "diffusion"],
  ["xiffusion", "diffusion"],
  ["score diff", "diffusion"],
  ["muller 2024", "diffusion"],
  ["diffusion models zebra", "diffusion"],
  ["强化学习", "chinese"],
])("searching offline for %j finds the paper", async (query, id) => {
  const { store } = await open();
  const papers = [
    paper("diffusion", {
      title: "Score-Based Diffusion Models",
      authors: ["Jo Müller"],
      year: 2024,
    }),
    paper("chinese", { title: "深度强化学习综述" }),
    PAPER,
  ];
  await store.mutate(
    papers.map(({ id }) => changes.setStatus(id, "to_read")),
    papers,
  );

  expect((await store.query("searchPapers", query, 5)).map((hit) => hit.paper.id)).toEqual([id]);
});

test("note search follows edits and deletions", async () => {
  const { store } = await open();
  const search = async (query) =>
    (await store.query("searchNotes", query, 5)).map(({ body }) => body);
  await store.mutate([note("a weak baseline", { id: "n" })], [PAPER]);
  expect(await search("baselnie")).toEqual(["a weak baseline"]);

  await store.mutate([{ name: "note.edit", args: { id: "n", body: "a strong ablation" } }]);
  expect([await search("baseline"), await search("ablatoin")]).toEqual([[], ["a strong ablation"]]);

  await store.mutate([changes.deleteNote({ id: "n", body: "a strong ablation" })]);
  expect(await search("ablation")).toEqual([]);
  expect((await store.query("bin")).notes).toHaveLength(1);
});

test("a list can be made, filled and reordered offline", async () => {
  const { store } = await open();
  const { id, change } = changes.createList("ada", "Shortlist");
  await store.mutate(
    [change, changes.addToList(id, ["a", "b", "c", "a"])],
    ["a", "b", "c"].map((p) => paper(p)),
  );
  const [a, b] = await store.query("entries", id);
  const position = changes.positionBetween(a.position, b.position);

  await store.mutate([{ name: "entry.edit", args: { list_id: id, paper_id: "c", position } }]);

  const entries = await store.query("entries", id);
  expect(entries.map((entry) => entry.paper_id)).toEqual(["a", "c", "b"]);
  expect(entries[0]).toBe(a);
});

test("positions always fall between their neighbours", () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 3 })), { maxLength: 20 }),
      (drops) => {
        const keys = [];
        for (const [place, count] of drops) {
          const at = place % (keys.length + 1);
          keys.splice(
            at,
            0,
            ...changes.positionsBetween(keys[at - 1] ?? null, keys[at] ?? null, count),
          );
        }
        expect(keys).toEqual([...new Set(keys)].sort());
      },
    ),
    { seed: 1 },
  );
  expect(changes.positionBetween("a1", "a1") > "a1").toBe(true);
});

test("with storage full, the change is rejected, reported and not shown", async () => {
  const { store } = await open();
  const put = vi.spyOn(IDBObjectStore.prototype, "put").mockImplementation(() => {
    throw new DOMException("", "QuotaExceededError");
  });

  await expect(store.mutate([note("no room")], [PAPER])).rejects.toThrow(/storage is full/);
  put.mockRestore();

  expect(await bodies(store)).toEqual([]);
  expect((await store.query("status")).problem).toMatch(/storage is full/);
  await store.mutate([note("room again")], [PAPER]);
  expect((await store.query("status")).problem).toBeNull();
});

test("the limit on a note counts characters, and a batch is stored whole or not at all", async () => {
  const { store } = await open();
  await store.mutate([note("🙂".repeat(100_000))], [PAPER]);

  const batch = [note("fine"), note("x".repeat(100_001))];

  await expect(store.mutate(batch)).rejects.toThrow("100,001 characters, and the limit is 100,000");
  expect(await store.query("notes", {})).toHaveLength(1);
});

test("two tabs that write at once both keep their work, and see each other's", async () => {
  const { store, database } = await open();
  const { store: other } = await open(offline, { database });

  await Promise.all([
    store.mutate([note("left")], [PAPER]),
    other.mutate([note("right")], [PAPER]),
  ]);

  for (const tab of [store, other])
    await expect.poll(() => bodies(tab), { timeout: 30_000 }).toEqual(["left", "right"]);
});

test("an answer keeps the objects of the notes that did not change", async () => {
  const { store } = await open();
  const [edited, other] = [note("edited"), note("other")];
  await store.mutate([edited, other], [PAPER]);
  const byBody = async () =>
    Object.fromEntries((await store.query("notes", {})).map((view) => [view.body, view]));
  const before = await byBody();

  await store.mutate([note("new"), { name: "note.edit", args: { id: edited.args.id, body: "x" } }]);

  const after = await byBody();
  expect(Object.keys(after).sort()).toEqual(["new", "other", "x"]);
  expect(after.other).toBe(before.other);
});

test("a paper saved offline is not taken for an unrelated one at the same address", async () => {
  const { store } = await open();
  const blank = { authors: [], abstract: null, venue: null, year: null, pdf_url: null, links: [] };
  const titles = ["A Confidential Manuscript", "Counting Pebbles on Beaches"];
  const saved = titles.map((title) =>
    changes.savePaper({ ...blank, title, url: "https://lab.invalid/p" }),
  );

  await store.mutate(saved.flatMap((paper) => paper.changes));

  const held = await Promise.all(saved.map(({ id }) => store.query("holding", id)));
  expect(held.map((holding) => holding.paper.title)).toEqual(titles);
});

test("a deletion claims no words that another tab wrote after this one last looked", async () => {
  const { store, database, network } = await open();
  const { store: other } = await open(offline, { database });
  const { id: list_id, change } = changes.createList("ada", "Talks");
  const remark = (text: string) => ({
    name: "entry.edit",
    args: { list_id, paper_id: PAPER.id, remark: text },
  });
  await store.mutate([change, changes.addToList(list_id, [PAPER.id]), remark("seen")], [PAPER]);

  await Promise.all([
    other.mutate([remark("unseen")]),
    store.mutate([
      { name: "list.delete", args: { id: list_id } },
      { name: "entry.remove", args: { list_id, paper_ids: [PAPER.id] } },
    ]),
  ]);
  await store.sync();

  expect(network.requests[0].body.mutations.slice(-3).map(({ args }) => args)).toMatchObject([
    { remark: "unseen" },
    { seen_remarks: ["seen"] },
    { base_remarks: { [PAPER.id]: "seen" } },
  ]);
});
