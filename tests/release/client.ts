/** Drives the release's store against today's server. test_client.py runs it. */

import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { openStore } from "released-store";
import { host } from "../simulation/host";

type Ids = Record<string, string>;
const lab = await host<{ server: string; tokens: Ids; papers: Ids; lists: Ids }>("begin");
const { server, papers } = lab;
const accepted = new Set<string>();

async function openDevice(database: string, token: string) {
  const headers = { Authorization: `Bearer ${token}` };
  const account = await (await fetch(`${server}/api/v1/me`, { headers })).json();
  const network = { losesReplies: false };
  const send: typeof fetch = async (url, init) => {
    const reply = await fetch(url, init);
    if (!String(url).endsWith("/push") || !reply.ok) return reply;
    if (network.losesReplies) throw new TypeError("Failed to fetch");
    const { results } = await reply.clone().json();
    JSON.parse(init.body as string).mutations.forEach(({ name }, at) => {
      if (results[at].ok) accepted.add(name);
    });
    return reply;
  };
  const store = await openStore({ server, token, account, database, manual: true, fetch: send });
  const device = {
    id: account.id,
    store,
    network,
    queue: (name: string, args: object) => store.mutate([{ name, args }]),
    async sync() {
      await store.sync();
      assert.deepEqual(await store.query("unsent"), []);
      const { connection, pending, problem } = store.status();
      assert.deepEqual([connection, pending, problem], ["online", 0, null]);
    },
    async send(name: string, args: object) {
      await device.queue(name, args);
      await device.sync();
    },
    async note(id: string) {
      return (await store.query("notes", {})).find((note) => note.id === id);
    },
  };
  await device.sync();
  return device;
}

await host("write_with_todays_api");
const ada = await openDevice("laptop", lab.tokens.ada);
const phone = await openDevice("phone", lab.tokens.ada);
const bo = await openDevice("bo", lab.tokens.bo);
const [today] = await ada.store.query("notesOn", papers.bees).then((notes) => notes.slice(-1));
assert.equal(today.body, "Written today.");

// Papers, readings and preferences
const claim = {
  title: "Kites That Fold Themselves",
  authors: ["Dara Nouri"],
  abstract: null,
  venue: null,
  year: 2024,
  url: null,
  pdf_url: null,
  links: ["arxiv:2401.90004"],
};
await ada.queue("paper.save", { id: "kites", claim });
await ada.queue("reading.set", { paper_id: "kites", status: "reading" });
await ada.queue("reading.tag", { paper_id: "kites", add_tags: ["flight"] });
await ada.send("preference.set", { id: "order", value: { by: "year" } });
const { paper, reading } = await ada.store.query("holding", "kites");
assert.deepEqual([paper.title, reading.status, reading.tags], [claim.title, "reading", ["flight"]]);
assert.deepEqual(await ada.store.query("preference", "order"), { by: "year" });

// Offline edits merge, and an overlap keeps both wordings.
const base = "The crease is sharp.\n\nThe tail is long.";
const quote = { exact: "Fold", prefix: "Kites That ", suffix: " Themselves" };
const created = { id: "n", space_id: ada.id, paper_id: "kites", body: base, quote, colour: "blue" };
await ada.send("note.create", created);
await phone.sync();
await phone.queue("note.edit", { id: "n", base_body: base, body: base.replace("long", "short") });
await ada.send("note.edit", { id: "n", base_body: base, body: base.replace("sharp", "soft") });
await phone.sync();
const merged = "The crease is soft.\n\nThe tail is short.";
const { body, quote: kept, colour } = await phone.note("n");
assert.deepEqual([body, kept, colour], [merged, quote, "blue"]);
await ada.send("note.edit", { id: "n", base_body: merged, body: "Red." });
await phone.send("note.edit", { id: "n", base_body: merged, body: "Green." });
const { conflicts, body: latest } = await phone.note("n");
assert.deepEqual([latest, ...conflicts.map((other) => other.body)], ["Green.", "Red."]);
const choice = { id: "n", conflict_id: conflicts[0].id, base_body: latest, body: "Both." };
await phone.send("note.resolve", choice);
assert.deepEqual((await phone.note("n")).conflicts, []);

// A push whose reply was lost is sent again, and must not undo what came after it.
ada.network.losesReplies = true;
await ada.queue("reading.set", { paper_id: "kites", status: "to_read" });
await ada.store.sync();
assert.equal(ada.store.status().pending, 1);
await phone.send("reading.set", { paper_id: "kites", status: "read" });
ada.network.losesReplies = false;
await ada.sync();
assert.equal((await ada.store.query("holding", "kites")).reading.status, "read");

// A team, its notes and its lists
await ada.queue("team.create", { id: "t", name: "Kite club" });
await ada.send("team.rename", { id: "t", name: "Kite lab" });
const invitation = { role: "viewer", days: 1 };
const { link } = await ada.store.request("POST", "/teams/t/invitations", invitation);
await bo.store.request("POST", "/invitations/accept", { token: link.split("#")[1] });
await ada.queue("member.set_role", { space_id: "t", account_id: bo.id, role: "editor" });
await ada.queue("member.share_status", { space_id: "t", shares_status: true });
await ada.queue("note.move", { id: "n", space_id: "t" });
await ada.queue("list.create", { id: "next", space_id: "t", name: "Next" });
await ada.queue("list.create", { id: "done", space_id: "t", name: "Done" });
await ada.queue("list.edit", { id: "done", description: "Flown.", base_description: "" });
const three = ["kites", papers.ice, papers.bees].map((paper_id) => ({ paper_id }));
await ada.queue("entry.add", { list_id: "next", papers: three });
const slot = { remark: "Bring string.", base_remark: "", presenter_id: bo.id, date: "2031-05-01" };
await ada.queue("entry.edit", { list_id: "next", paper_id: "kites", ...slot });
await ada.queue("entry.transfer", { list_id: "next", to_list_id: "done", papers: [three[1]] });
await ada.send("entry.remove", { list_id: "next", paper_ids: [papers.bees] });
await bo.sync();
await bo.queue("entry.vote", { list_id: "next", paper_id: paper.id, voted: true });
const reply = { id: "r", space_id: "t", paper_id: paper.id, parent_id: "n", body: "Neither." };
await bo.send("note.create", reply);
assert.equal((await bo.note("n")).body, "Both.");
const [entry, ...others] = await bo.store.query("entries", "next");
assert.deepEqual(
  [
    entry.remark,
    entry.presenter_id,
    entry.date,
    entry.votes,
    entry.team_statuses[0].status,
    others,
  ],
  [slot.remark, bo.id, slot.date, [bo.id], "read", []],
);
const done = await bo.store.query("list", "done");
assert.deepEqual([done.description, done.size], ["Flown.", 1]);

// The bin, and hiding
await ada.queue("list.delete", { id: "done" });
await ada.send("note.delete", { id: "n", base_body: "Both." });
const bin = await ada.store.query("bin");
assert.deepEqual([bin.notes[0].id, bin.lists[0].id], ["n", "done"]);
await ada.queue("list.restore", { id: "done" });
await ada.queue("note.restore", { id: "n" });
await ada.send("note.hide", { id: "r", hidden: true });
assert.equal((await ada.store.query("list", "done")).deleted_at, null);
assert.deepEqual([(await ada.note("n")).body, await ada.note("r")], ["Both.", undefined]);

// Leaving
const teams = async ({ store }) => (await store.query("spaces")).slice(1).map(({ name }) => name);
await ada.queue("team.hand_over", { id: "t", account_id: bo.id });
await ada.send("member.remove", { space_id: "t", account_id: ada.id });
await bo.sync();
assert.deepEqual([await teams(ada), await teams(bo)], [["Polar lab"], ["Kite lab", "Polar lab"]]);
await bo.send("team.delete", { id: "t" });
assert.deepEqual(await teams(bo), ["Polar lab"]);

// A note that a restore loses comes back from the device.
await host("back_up");
await ada.send("note.create", { id: "late", space_id: ada.id, paper_id: "kites", body: "Late." });
const token = await host<string>("restore");
await ada.store.sync();
assert.equal(ada.store.status().connection, "signed_out");
ada.store.close();
const again = await openDevice("laptop", token);
const fresh = await openDevice("new", token);
assert.equal((await fresh.note("late")).body, "Late.");
assert.deepEqual(await again.store.query("notes", {}), await fresh.store.query("notes", {}));

await host("finish", { accepted: [...accepted] });
process.exit(0);
