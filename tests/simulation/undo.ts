/** Does actions that offer Undo, undoes them, and checks that nobody can tell.
 * Usage, from test_undo.py: node undo.js SEED ROUNDS */

import "fake-indexeddb/auto";
import { deepStrictEqual } from "node:assert";
import { isDeepStrictEqual } from "node:util";
import {
  addToList,
  claimPaper,
  deleteNote,
  removeFromList,
  setStatus,
} from "../../extension/src/shared/model/changes";
import { newId } from "../../extension/src/shared/model/ids";
import type { Change, UndoableChange } from "../../extension/src/shared/model/mutations";
import { openStore, type Store } from "../../extension/src/shared/store";
import { host } from "./host";
import { Random } from "./random";
import type { Setup } from "./world";

const [seed, rounds] = process.argv.slice(2).map(Number);
const random = new Random(seed);
const { url, people, catalogue } = await host<Setup>("begin", { seed });
const stores = await Promise.all(
  people.slice(0, 2).map((person) => openStore({ ...person, server: url, manual: true })),
);
const [owner, editor] = stores;
const ids = people.slice(0, 2).map(({ account }) => account.id);
const papers = catalogue.slice(0, 3);
const some = <T>(all: T[]) => all.filter(() => random.happens(0.7));
const word = () => `w${random.below(1000)}`;

async function syncAll(first = owner) {
  await first.sync();
  await stores.find((store) => store !== first).sync();
}

await owner.mutate([{ name: "team.create", args: { id: "team", name: "Lab" } }]);
await owner.sync();
const { link } = await owner.request("POST", "/teams/team/invitations", { role: "editor" });
await editor.request("POST", "/invitations/accept", { token: link.split("#")[1] });
await editor.sync();
for (const [at, store] of stores.entries()) {
  const list = (id: string, space_id: string) => ({
    name: "list.create",
    args: { id, space_id, name: id },
  });
  // A manuscript that the team sees only while it is on a list.
  const manuscript = claimPaper({
    title: `Manuscript on ${["moss", "kelp"][at]}`,
    authors: [],
    links: [],
  });
  const lists = [list(`shared${at}`, "team"), list(`own${at}`, ids[at])];
  await store.mutate([
    ...lists,
    manuscript.change,
    setStatus(manuscript.id, "read"),
    addToList(`shared${at}`, [manuscript.id]),
  ]);
  await syncAll(store);
}

/** Adds tags, remarks, votes, threads and mentions, for an undo to lose. */
async function work(store: Store) {
  const { id: paper_id } = random.pick(papers);
  const { id: list_id } = random.pick(await store.query("lists"));
  const shared = list_id.startsWith("shared");
  const parent = random.pick(await store.query("notes", { spaceId: "team" }));
  const me = (await store.query("account")).id;
  const space_id = random.pick(["team", me]);
  const reply = space_id === "team" && parent && random.happens(0.5) && { parent_id: parent.id };
  const details = { remark: word(), base_remark: "", date: `2031-01-1${random.below(9)}` };
  const changes = some<Change>([
    { name: "reading.tag", args: { paper_id, add_tags: [word()] } },
    { name: "preference.set", args: { id: "place", value: word() } },
    { name: "reading.nickname", args: { paper_id, nickname: word() } },
    { name: "paper.edit", args: { paper_id, space_id: me, changes: { volume: word() } } },
    {
      name: "entry.edit",
      args: { list_id, paper_id, ...details, presenter_id: shared ? random.pick(ids) : null },
    },
    { name: "entry.vote", args: { list_id, paper_id, voted: random.happens(0.8) } },
    {
      name: "note.create",
      args: {
        id: newId(),
        space_id,
        paper_id,
        body: `${word()} @ada @bo`,
        tags: [word()],
        ...reply,
      },
    },
  ]);
  await store.mutate(changes, papers);
  await syncAll(store);
}

/** Null if there is nothing to do it to. The type makes each undoable change appear here. */
async function actions(
  store: Store,
): Promise<Record<UndoableChange["name"], UndoableChange | null>> {
  const me = (await store.query("account")).id;
  const note = random.pick(await store.query("notes", { authorId: me }));
  const shared = random.pick(await store.query("notes", { spaceId: "team" }));
  const lists = await store.query("lists");
  const list = random.pick(lists).id;
  const other = random.pick(lists.filter(({ id }) => id !== list))?.id;
  const listed = some(await store.query("entries", list)).map(({ paper_id }) => paper_id);
  const placed = listed.map((paper_id) => ({ paper_id }));
  const edited = random.pick((await store.query("saved")).filter(({ paper }) => paper.edit))?.paper;
  return {
    "paper.edit": edited && {
      name: "paper.edit",
      args: { paper_id: edited.id, space_id: me, restore: Object.keys(edited.edit) },
    },
    "reading.set": setStatus(random.pick(papers).id, random.pick([null, null, "read", "reading"])),
    "preference.set": {
      name: "preference.set",
      args: { id: "place", value: random.pick([null, word(), word()]) },
    },
    "note.edit": note && {
      name: "note.edit",
      args: { id: note.id, body: `${note.body} ${word()}`, base_body: note.body },
    },
    "note.move": note && {
      name: "note.move",
      args: { id: note.id, space_id: note.space_id === me ? "team" : me },
    },
    "note.delete": note && deleteNote(note),
    "note.hide":
      store === owner && shared
        ? { name: "note.hide", args: { id: shared.id, hidden: !shared.hidden } }
        : null,
    "list.delete": other && { name: "list.delete", args: { id: list } },
    "entry.add": addToList(
      list,
      some(papers).map(({ id }) => id),
    ),
    "entry.remove": removeFromList(list, listed),
    "entry.transfer": other && {
      name: "entry.transfer",
      args: { list_id: list, to_list_id: other, papers: placed },
    },
  };
}

/** An undo adds to a note's history, and each space's copy of a paper has its own version ids. */
function shown(key: string, value) {
  if (["lineage", "updated_at", "pending"].includes(key)) return undefined;
  return key === "appearances" ? value.map(({ id, ...version }) => version) : value;
}

async function view(store: Store) {
  const lists = await store.query("lists");
  const all = {
    lists,
    entries: await Promise.all(lists.map(({ id }) => store.query("entries", id))),
    notes: await Promise.all(papers.map(({ id }) => store.query("notesOn", id))),
    saved: await store.query("saved"),
    place: await store.query("preference", "place"),
    bin: await store.query("bin"),
    unsent: await store.query("unsent"),
  };
  return JSON.parse(JSON.stringify(all, shown));
}

const tally: Record<string, number> = {};
for (let round = 0; round < rounds; round++) {
  await work(random.pick(stores));
  const actor = random.pick(stores);
  const before = await Promise.all(stores.map(view));
  const done: UndoableChange[] = [];
  const undos: Change[][] = [];
  // As many as there can be toasts, undone from the last.
  for (let count = 1 + random.below(3); count > 0; count--) {
    const action = random.pick(Object.values(await actions(actor)).filter(Boolean));
    const was = await view(actor);
    undos.unshift(await actor.mutate([action], papers));
    done.push(action);
    if (!isDeepStrictEqual(was, await view(actor)))
      tally[action.name] = (tally[action.name] ?? 0) + 1;
    if (random.happens(0.5)) await actor.sync();
  }
  for (const undo of undos) await actor.mutate(undo, papers);
  await syncAll(actor);
  try {
    deepStrictEqual(await Promise.all(stores.map(view)), before);
  } catch (error) {
    await host("finish", { fault: `Round ${round}: ${JSON.stringify(done)}\n${error.message}` });
    process.exit(0);
  }
}
await host("finish", { fault: null, tally, actions: Object.keys(await actions(owner)) });
process.exit(0);
