import { expect, test } from "vitest";
import { note, offline, open, PERSONAL, page, paper } from "../../support/store";

const TEAM = { id: "lab", kind: "team", name: "Lab", role: "editor", cursor: 1 };
const source = { type: "pdf", page: 2, sha256: "a".repeat(64) };

async function withFile() {
  const file = { id: "f", space_id: "ada", owner_id: "ada", paper_id: "draft", state: "ready" };
  const rows = [
    ["paper", paper("draft", { aliases: [] })],
    ["paper", paper("weirs", { aliases: [] })],
    ["file", { ...file, sha256: source.sha256, candidate_ids: ["weirs"], created_at: "2026" }],
  ];
  const changes = rows.map(([kind, row]) => ({
    space_id: "ada",
    kind,
    id: row.id,
    lineage: [],
    row,
  }));
  const { store, network } = await open(() => page({ spaces: [PERSONAL, TEAM], changes }));
  await store.sync();
  network.answer = offline;
  return store;
}

test("a file is shared, un-shared and deleted while offline", async () => {
  const store = await withFile();
  const args = { id: "f", team_id: "lab" };
  await store.mutate([{ name: "file.share", args }]);
  expect(await store.query("files", "draft")).toMatchObject([{ id: "f", team_ids: ["lab"] }]);
  await store.mutate([{ name: "file.unshare", args }]);
  expect(await store.query("file", "f")).toMatchObject({ team_ids: [] });
  await store.mutate([{ name: "file.delete", args: { id: "f" } }]);
  expect(await store.query("files")).toEqual([]);
});

test("a file that moves takes along the threads that began in it, and no other note", async () => {
  const store = await withFile();
  await store.mutate([
    note("in the file", { id: "root", paper_id: "draft", source }),
    note("its reply", { paper_id: "draft", parent_id: "root" }),
    note("on the abstract", { paper_id: "draft", source: { type: "abstract" } }),
    { name: "file.move", args: { id: "f", paper_id: "weirs" } },
  ]);
  const moved = await store.query("notesOn", "weirs");
  expect(moved.map(({ body }) => body).sort()).toEqual(["in the file", "its reply"]);
  expect(await store.query("files", "weirs")).toMatchObject([{ id: "f", candidate_ids: [] }]);
});
