/** What each mutation is expected to do, shown until the server says what it did.
 *
 * A pull may bring a mutation's effect while it is still in the outbox, so replaying one over
 * its own result must change nothing. Rows are replaced, never altered: the replica owns them. */

import { generateKeyBetween } from "fractional-indexing";
import { newNote } from "../model/changes";
import { provisionalPaper } from "../model/claims";
import type { MutationArgs, MutationName, Placement } from "../model/mutations";
import { unedited, withEdit } from "../model/record-edits";
import type { Entry, Member, Paper, Role } from "../model/rows";
import type { Queued, Snapshot } from "./stored-format";
import type { Table } from "./table";
import { Tables } from "./tables";
import { words } from "./tokenize";

type Effects = { [N in MutationName]: (tables: Tables, args: MutationArgs[N], at: string) => void };

export function replay(snapshot: Snapshot): Tables {
  const tables = new Tables(snapshot);
  for (const item of snapshot.outbox) if (item.stage !== "refused") replayOne(tables, item);
  return tables;
}

export function replayOne(tables: Tables, { mutation, papers, at, rescued }: Queued): void {
  if (mutation.name === "sync.recover") return;
  if (mutation.name !== "paper.save" && !rescued) {
    for (const paper of papers) if (!tables.paper(paper.id)) tables.addPaper(paper);
  }
  const effect = EFFECTS[mutation.name] as (tables: Tables, args: unknown, at: string) => void;
  effect(tables, mutation.args, at);
}

function update<T>(table: Table<T>, id: string, change: (row: T) => Partial<T>): void {
  const row = table.get(id);
  if (!row) return;
  const fields = Object.entries(change(row)).filter(([, value]) => value !== undefined);
  table.set(id, { ...row, ...Object.fromEntries(fields) });
}

function retag(tags: string[], change: { add_tags?: string[]; remove_tags?: string[] }): string[] {
  const kept = tags.filter((tag) => !change.remove_tags?.includes(tag));
  return [...new Set([...kept, ...(change.add_tags ?? [])])];
}

function place(
  tables: Tables,
  listId: string,
  placements: Placement[],
  at: string,
  carried: (paperId: string) => Partial<Entry> = () => ({}),
): void {
  let last: string | null = null;
  for (const entry of tables.entries.values()) {
    if (entry.list_id === listId && (last === null || entry.position > last)) last = entry.position;
  }
  for (const placement of placements) {
    const id = tables.entryId(listId, placement.paper_id);
    if (tables.entries.has(id)) continue;
    const position: string = placement.position ?? generateKeyBetween(last, null);
    if (last === null || position > last) last = position;
    tables.entries.set(id, {
      added_by: tables.account.id,
      remark: "",
      presenter_id: null,
      date: null,
      votes: [],
      created_at: at,
      ...carried(placement.paper_id),
      id,
      list_id: listId,
      paper_id: tables.paperId(placement.paper_id),
      position,
    });
  }
}

function updateMember(tables: Tables, spaceId: string, id: string, change: Partial<Member>): void {
  const members = tables.members.get(spaceId);
  const member = members?.get(id);
  if (member) tables.members.set(spaceId, new Map(members).set(id, { ...member, ...change }));
}

function unshare(tables: Tables, fileId: string, spaceId: string): void {
  const copies = new Map(tables.files.get(fileId));
  if (copies.delete(spaceId)) tables.files.set(fileId, copies);
}

function setRole(tables: Tables, spaceId: string, accountId: string, role: Role): void {
  updateMember(tables, spaceId, accountId, { role });
  if (accountId === tables.account.id) update(tables.spaces, spaceId, () => ({ role }));
}

function dropSpace(tables: Tables, spaceId: string): void {
  tables.spaces.delete(spaceId);
  for (const note of tables.notes.values()) {
    if (note.space_id === spaceId) tables.notes.delete(note.id);
  }
  for (const fileId of tables.files.keys()) unshare(tables, fileId, spaceId);
  for (const list of tables.lists.values()) {
    if (list.space_id === spaceId) tables.lists.delete(list.id);
  }
}

/** The server keeps such papers apart although they share an address. Showing one as the other
 * would lead the next edit to name it, and so put a private paper on a team's list. */
function titlesDisagree(a: Paper, b: Paper): boolean {
  const [first, second] = [new Set(words(a.title ?? "")), new Set(words(b.title ?? ""))];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared < Math.min(first.size, second.size) / 2;
}

/** A space that has no row of the paper yet gets one, which outranks no other. */
function changePaper(
  tables: Tables,
  paperId: string,
  spaceId: string,
  change: (paper: Paper) => Paper,
): void {
  const rows = tables.paperInSpaces(paperId);
  const shown = tables.paper(paperId);
  if (!shown) return;
  const own = rows.find((row) => row.spaceId === spaceId)?.paper;
  const fresh = rows.length > 0 ? { ...unedited(shown), rank: -1 } : shown;
  tables.setPaperIn(spaceId, change(own ?? fresh));
}

const EFFECTS: Effects = {
  "paper.save"(tables, { id, claim }) {
    if (tables.paper(id)) return;
    const paper = provisionalPaper(id, claim);
    const isWebPage = paper.csl?.type === "webpage";
    const known = tables.recognise(isWebPage ? { identifiers: paper.identifiers } : paper);
    if (known && !titlesDisagree(known, paper)) tables.aliases.set(id, known.id);
    else tables.addPaper(paper);
  },
  "paper.fill"(tables, { paper_id, claim }) {
    changePaper(tables, paper_id, tables.account.id, (paper) => {
      const [stub, page] = [unedited(paper), provisionalPaper(paper.id, claim)];
      const identifiers = [...new Set([...stub.identifiers, ...page.identifiers])];
      const { title, authors, venue, year } = page;
      const isBare = stub.authors.length === 0 && !stub.catalogue;
      const text = isBare && { title: title ?? stub.title, authors, venue, year, csl: undefined };
      const filled = { ...stub, ...text, abstract: stub.abstract ?? page.abstract, identifiers };
      return withEdit(filled, paper.edit ?? {});
    });
  },
  "paper.edit"(tables, { paper_id, space_id, changes, restore = [] }) {
    changePaper(tables, paper_id, space_id, (paper) => {
      const kept = Object.entries(paper.edit ?? {}).filter(([name]) => !restore.includes(name));
      return withEdit(paper, { ...Object.fromEntries(kept), ...changes });
    });
  },
  "reading.set"(tables, { paper_id, status, created_at }, at) {
    const id = tables.paperId(paper_id);
    if (status === null) tables.readings.delete(id);
    else
      tables.readings.set(id, {
        id,
        tags: [],
        created_at: created_at ?? at,
        ...tables.readings.get(id),
        status,
      });
  },
  "reading.tag"(tables, args, at) {
    const id = tables.paperId(args.paper_id);
    const reading = tables.readings.get(id) ?? { id, status: "to_read", tags: [], created_at: at };
    tables.readings.set(id, { ...reading, tags: retag(reading.tags, args) });
  },
  "reading.nickname"(tables, { paper_id, nickname }, at) {
    const id = tables.paperId(paper_id);
    const reading = tables.readings.get(id) ?? { id, status: "to_read", tags: [], created_at: at };
    tables.readings.set(id, { ...reading, nickname });
  },
  "preference.set"(tables, { id, value }) {
    tables.preferences.set(id, value);
  },

  "note.create"(tables, args, at) {
    if (tables.notes.has(args.id)) return;
    const paper_id = tables.paperId(args.paper_id);
    tables.notes.set(args.id, newNote(tables.account.id, { ...args, paper_id }, at));
  },
  "note.edit"(tables, args, at) {
    update(tables.notes, args.id, (note) => ({
      body: args.body,
      mentions: args.body === undefined ? undefined : null,
      colour: args.colour,
      tags: retag(note.tags, args),
      updated_at: at,
      deleted_at: null,
    }));
  },
  "note.resolve"(tables, { id, conflict_id, body }, at) {
    update(tables.notes, id, (note) => ({
      body,
      conflicts: note.conflicts.filter((conflict) => conflict.id !== conflict_id),
      updated_at: at,
      deleted_at: null,
    }));
  },
  "note.move"(tables, { id, space_id, posted_at, parent_id = null }, at) {
    const moved = { space_id, posted_at: posted_at ?? at, parent_id, mentions: null };
    update(tables.notes, id, (note) => (note.space_id === space_id ? {} : moved));
  },
  "note.delete"(tables, { id }, at) {
    update(tables.notes, id, (note) => ({ deleted_at: note.deleted_at ?? at }));
  },
  "note.restore"(tables, { id }) {
    update(tables.notes, id, () => ({ deleted_at: null }));
  },
  "note.hide"(tables, { id, hidden }) {
    update(tables.notes, id, () => ({ hidden }));
  },

  "file.share"(tables, { id, team_id }) {
    const copies = tables.files.get(id);
    const own = copies?.get(tables.account.id);
    if (!own || copies?.has(team_id)) return;
    tables.files.set(id, new Map(copies).set(team_id, { ...own, space_id: team_id }));
  },
  "file.unshare"(tables, { id, team_id }) {
    unshare(tables, id, team_id);
  },
  "file.move"(tables, args) {
    const paper_id = tables.paperId(args.paper_id);
    const copies = new Map(tables.files.get(args.id));
    if (copies.size > 0) tables.files.set(args.id, copies);
    for (const file of [...copies.values()]) {
      copies.set(file.space_id, { ...file, paper_id, candidate_ids: [] });
      for (const note of tables.notes.values()) {
        const { source } = tables.notes.get(note.parent_id ?? "") ?? note;
        const beside = note.space_id === file.space_id && note.paper_id === file.paper_id;
        if (beside && source?.type === "pdf" && source.sha256 === file.sha256) {
          tables.notes.set(note.id, { ...note, paper_id });
        }
      }
    }
  },
  "file.delete"(tables, { id }) {
    tables.files.delete(id);
  },

  "list.create"(tables, { id, space_id, name, description = "" }, at) {
    if (tables.lists.has(id)) return;
    const made = { created_by: tables.account.id, created_at: at, deleted_at: null };
    tables.lists.set(id, { id, space_id, name, description, ...made });
  },
  "list.edit"(tables, { id, name, description }) {
    update(tables.lists, id, () => ({ name, description }));
  },
  "list.delete"(tables, { id }, at) {
    update(tables.lists, id, (list) => ({ deleted_at: list.deleted_at ?? at }));
  },
  "list.restore"(tables, { id }) {
    update(tables.lists, id, () => ({ deleted_at: null }));
  },

  "entry.add"(tables, { list_id, papers }, at) {
    place(tables, list_id, papers, at);
  },
  "entry.edit"(tables, { list_id, paper_id, position, remark, presenter_id, date }) {
    const id = tables.entryId(list_id, paper_id);
    update(tables.entries, id, () => ({ position, remark, presenter_id, date }));
  },
  "entry.remove"(tables, { list_id, paper_ids }) {
    for (const paperId of paper_ids) tables.entries.delete(tables.entryId(list_id, paperId));
  },
  "entry.transfer"(tables, { list_id, to_list_id, papers }, at) {
    if (list_id === to_list_id) return;
    const sameSpace =
      tables.lists.get(list_id)?.space_id === tables.lists.get(to_list_id)?.space_id;
    place(tables, to_list_id, papers, at, (paperId) => {
      const entry = tables.entries.get(tables.entryId(list_id, paperId));
      return sameSpace && entry ? entry : { remark: entry?.remark ?? "" };
    });
    for (const { paper_id } of papers) tables.entries.delete(tables.entryId(list_id, paper_id));
  },
  "entry.restore"(tables, { list_id, entries }) {
    for (const entry of entries) {
      const id = tables.entryId(list_id, entry.paper_id);
      tables.entries.set(id, { ...entry, id, paper_id: tables.paperId(entry.paper_id) });
    }
  },
  "entry.vote"(tables, { list_id, paper_id, voted }) {
    const me = tables.account.id;
    update(tables.entries, tables.entryId(list_id, paper_id), ({ votes }) => ({
      votes: [...votes.filter((id) => id !== me), ...(voted ? [me] : [])],
    }));
  },

  "team.create"(tables, { id, name }) {
    if (tables.spaces.has(id)) return;
    tables.spaces.set(id, { id, kind: "team", name, role: "owner" });
    const owner: Member = {
      id: tables.account.id,
      name: tables.account.name,
      role: "owner",
      active: true,
      shares_status: true,
      seat: 0,
    };
    tables.members.set(id, new Map(tables.members.get(id)).set(owner.id, owner));
  },
  "team.rename"(tables, { id, name }) {
    update(tables.spaces, id, () => ({ name }));
  },
  "team.delete"(tables, { id }) {
    dropSpace(tables, id);
  },
  "team.hand_over"(tables, { id, account_id }) {
    setRole(tables, id, tables.account.id, "editor");
    setRole(tables, id, account_id, "owner");
  },
  "member.set_role"(tables, { space_id, account_id, role }) {
    setRole(tables, space_id, account_id, role);
  },
  "member.remove"(tables, { space_id, account_id }) {
    if (account_id === tables.account.id) dropSpace(tables, space_id);
    else updateMember(tables, space_id, account_id, { active: false });
  },
  "member.share_status"(tables, { space_id, shares_status }) {
    updateMember(tables, space_id, tables.account.id, { shares_status });
  },
};
