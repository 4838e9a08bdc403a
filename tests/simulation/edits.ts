/** What people do. Each edit looks only at what its tab shows, which may be long out of date. */

import {
  claimPaper,
  deleteNote,
  positionBetween,
  setStatus,
} from "../../extension/src/shared/model/changes";
import { claimOf } from "../../extension/src/shared/model/claims";
import { newId } from "../../extension/src/shared/model/ids";
import type {
  Change,
  MutationArgs,
  MutationName,
} from "../../extension/src/shared/model/mutations";
import type { Note, Paper } from "../../extension/src/shared/model/rows";
import type { Store } from "../../extension/src/shared/store";
import type { Device } from "./device";
import type { World } from "./world";

/** Few enough that two devices often work on the same one. */
const RECENT_NOTES = 5;
const isSecret = (text: string | null) => /\bs\d/.test(text ?? "");
const allText = (note: Note) => [note, ...note.conflicts].map(({ body }) => body).join(" ");

export const EDITS = {
  writeNote: 8,
  editNote: 30,
  tagNote: 2,
  resolve: 4,
  moveNote: 4,
  deleteNote: 2,
  restore: 1.5,
  reply: 2,
  hide: 0.5,
  setReading: 3,
  prefer: 0.5,
  editList: 1.5,
  editDescription: 2.5,
  addEntry: 4,
  editRemark: 6,
  arrangeEntry: 4,
  createTeam: 0.3,
  manageTeam: 0.7,
};

export class Person {
  private store: Store;
  private readonly me: string;

  constructor(
    private readonly world: World,
    private readonly device: Device,
  ) {
    this.store = world.random.pick(device.tabs) ?? device.store;
    this.me = device.account.id;
  }

  async writeNote() {
    const { random, ledger } = this.world;
    const secret = random.happens(0.25);
    const { id: paper_id, changes, papers } = await this.choosePaper(secret);
    const space_id = secret ? this.me : (await this.space()).id;
    const body = secret ? `${ledger.secret(this.me)} ${ledger.phrase(false)}` : ledger.rewrite("");
    const args = { id: newId(), space_id, paper_id, body, colour: "yellow" as const };
    await this.store.mutate([...changes, { name: "note.create", args }], papers);
    ledger.saved("", body, { author: this.me });
  }

  async editNote() {
    const note = await this.ownNote();
    if (!note) return this.writeNote();
    const body = this.world.ledger.rewrite(note.body);
    // The editor stays open while other devices' changes arrive.
    if (this.world.random.happens(0.05)) await this.meanwhile();
    await this.do("note.edit", { id: note.id, body, base_body: note.body });
    this.world.ledger.saved(note.body, body, { author: this.me });
  }

  async tagNote() {
    const note = await this.ownNote();
    const add_tags = [`tag${this.world.random.below(5)}`];
    if (note)
      await this.do("note.edit", { id: note.id, add_tags, remove_tags: note.tags.slice(1) });
  }

  async resolve() {
    const notes = await this.store.query("notes", { authorId: this.me });
    const note = this.pick(notes.filter(({ conflicts }) => conflicts.length > 0));
    if (!note) return this.editNote();
    const [other] = note.conflicts;
    const body = this.pick([note.body, other.body]) as string;
    await this.do("note.resolve", {
      id: note.id,
      conflict_id: other.id,
      body,
      base_body: note.body,
    });
    this.world.ledger.saved(`${note.body} ${other.body}`, body, { author: this.me });
    this.world.count("overlap resolved");
  }

  async moveNote() {
    const note = await this.ownNote();
    if (!note || isSecret(note.body)) return this.writeNote();
    await this.do("note.move", { id: note.id, space_id: (await this.space()).id });
  }

  async deleteNote() {
    const note = await this.ownNote();
    if (!note) return this.writeNote();
    await this.store.mutate([deleteNote(note)]);
    this.world.ledger.release(allText(note));
  }

  async restore() {
    const { notes, lists } = await this.store.query("bin");
    const binned = this.pick([...notes, ...lists]);
    if (!binned) return this.editNote();
    await this.do("body" in binned ? "note.restore" : "list.restore", { id: binned.id });
  }

  async reply() {
    const parent = await this.teamNote();
    if (!parent) return this.writeNote();
    const { id: parent_id, space_id, paper_id } = parent;
    const body = this.world.ledger.rewrite("");
    await this.do("note.create", { id: newId(), space_id, paper_id, parent_id, body });
    this.world.ledger.saved("", body, { author: this.me });
  }

  async hide() {
    const note = await this.teamNote();
    if (note) await this.do("note.hide", { id: note.id, hidden: !note.hidden });
  }

  async setReading() {
    const { id, changes, papers } = await this.choosePaper(false);
    const status = this.pick(["to_read", "reading", "read", null] as const) ?? null;
    await this.store.mutate([...changes, setStatus(id, status)], papers);
  }

  prefer() {
    return this.do("preference.set", { id: "triage", value: this.world.operation });
  }

  async editList() {
    const lists = await this.store.query("lists");
    const list = this.pick(lists);
    const name = `List ${this.world.operation}`;
    if (!list || (lists.length < 4 && this.world.random.happens(0.6))) {
      return this.do("list.create", { id: newId(), space_id: (await this.space()).id, name });
    }
    if (this.world.random.happens(0.7)) return this.do("list.edit", { id: list.id, name });
    const entries = await this.store.query("entries", list.id);
    await this.do("list.delete", { id: list.id });
    for (const { remark } of entries) this.world.ledger.release(remark);
    this.world.ledger.release(list.description);
  }

  async editDescription() {
    const list = this.pick(await this.store.query("lists"));
    if (!list) return this.editList();
    const { id, description: base_description } = list;
    const description = this.rewriteCommon(base_description);
    await this.do("list.edit", { id, description, base_description });
    this.world.ledger.saved(base_description, description, { author: this.me, common: true });
  }

  async addEntry() {
    const list = this.pick(await this.store.query("lists"));
    if (!list) return this.editList();
    const { id: paper_id, changes, papers } = await this.choosePaper(false);
    const args = { list_id: list.id, papers: [{ paper_id }] };
    await this.store.mutate([...changes, { name: "entry.add", args }], papers);
  }

  async editRemark() {
    const { list, entry } = await this.entry();
    if (!list || !entry) return this.addEntry();
    const { list_id, paper_id, remark: base_remark } = entry;
    const remark = this.rewriteCommon(base_remark);
    await this.do("entry.edit", { list_id, paper_id, remark, base_remark });
    this.world.ledger.saved(base_remark, remark, { author: this.me, common: true });
  }

  async arrangeEntry() {
    const { list, entry, entries } = await this.entry();
    if (!list || !entry) return this.addEntry();
    const { list_id, paper_id } = entry;
    const action = this.world.random.weighted({ move: 3, vote: 3, remove: 1, transfer: 1 });
    if (action === "vote") {
      return this.do("entry.vote", { list_id, paper_id, voted: !entry.votes.includes(this.me) });
    }
    if (action === "remove") {
      await this.do("entry.remove", { list_id, paper_ids: [paper_id] });
      return this.world.ledger.release(entry.remark);
    }
    if (action === "transfer") {
      const lists = await this.store.query("lists");
      const to_list_id = this.pick(lists.filter((other) => other.space_id === list.space_id))?.id;
      return this.do("entry.transfer", {
        list_id,
        to_list_id: to_list_id ?? list_id,
        papers: [{ paper_id }],
      });
    }
    const at = this.world.random.below(entries.length);
    const position = positionBetween(entries[at - 1]?.position ?? null, entries[at].position);
    return this.do("entry.edit", { list_id, paper_id, position });
  }

  async createTeam() {
    if ((await this.store.query("spaces")).length > 2) return this.editNote();
    return this.do("team.create", { id: newId(), name: `Lab ${this.world.operation}` });
  }

  async manageTeam() {
    const team = await this.space();
    const member = this.pick((await this.store.query("members", team.id)).filter((m) => m.active));
    if (team.kind !== "team" || !member) return this.createTeam();
    const action = this.world.random.weighted({ remove: 5, role: 4, share: 1, delete: 0.5 });
    const who = { space_id: team.id, account_id: team.role === "owner" ? member.id : this.me };
    if (action === "share") {
      return this.do("member.share_status", {
        space_id: team.id,
        shares_status: !member.shares_status,
      });
    }
    if (action === "delete") return this.do("team.delete", { id: team.id });
    if (action === "remove") return this.do("member.remove", who);
    return this.do("member.set_role", {
      ...who,
      role: this.pick(["owner", "editor", "viewer"] as const) ?? "editor",
    });
  }

  /** Overlaps keep both texts, so a common text would grow without end. */
  private rewriteCommon(text: string) {
    return this.world.ledger.rewrite(text.length > 300 ? "" : text);
  }

  private async meanwhile() {
    await this.device.sync();
    this.store = this.device.store;
  }

  private do<N extends MutationName>(name: N, args: MutationArgs[N]) {
    return this.store.mutate([{ name, args } as Change]);
  }

  private pick<T>(choices: readonly T[]) {
    return this.world.random.pick(choices);
  }

  private async space() {
    const spaces = await this.store.query("spaces");
    return spaces[this.world.random.happens(0.2) ? 0 : this.world.random.below(spaces.length)];
  }

  private async ownNote() {
    const notes = await this.store.query("notes", { authorId: this.me });
    return this.pick(this.world.random.happens(0.8) ? notes.slice(0, RECENT_NOTES) : notes);
  }

  private async teamNote() {
    return this.pick((await this.store.query("notes", {})).filter((n) => n.space_id !== this.me));
  }

  private async entry() {
    const list = this.pick(await this.store.query("lists"));
    const entries = list ? await this.store.query("entries", list.id) : [];
    return { list, entries, entry: this.pick(entries) };
  }

  /** From a search hit, from a page that describes a known paper, or one that nobody has seen. */
  private async choosePaper(
    secret: boolean,
  ): Promise<{ id: string; changes: Change[]; papers: Paper[] }> {
    const { random, ledger, setup } = this.world;
    const known = this.pick(setup.catalogue) as Paper;
    const source = random.weighted({ hit: 8, page: 1, unknown: 1 });
    if (source === "hit") return { id: known.id, changes: [], papers: [known] };
    const number = random.below(4);
    const title = secret ? `Manuscript ${ledger.secret(this.me)}` : `On Part ${number} of Nothing`;
    const links = secret ? [] : [`arxiv:2501.0000${number}`];
    const unknown = { ...claimOf(known), title, authors: [newId()], abstract: null, links };
    const { id, change } = claimPaper(source === "page" ? claimOf(known) : unknown);
    return { id, changes: [change], papers: [] };
  }
}
