/** Works out what takes a change back, from the rows as they are just before it. */

import { newId } from "../model/ids";
import type { Change, MutationArgs, UndoableChange } from "../model/mutations";
import type { Entry } from "../model/rows";
import { rowKey, type Snapshot } from "./stored-format";
import type { Tables } from "./tables";

/** Keeps each mutation well inside a push. */
const ENTRIES_PER_RESTORE = 100;

type Reversals = {
  [N in UndoableChange["name"]]: (
    tables: Tables,
    args: MutationArgs[N],
    confirmed: Snapshot["rows"],
  ) => Change[];
};

/** Under this id the server keeps the entries as they were. */
export function withUndoId(change: Change): Change {
  if (change.name !== "entry.remove" && change.name !== "entry.transfer") return change;
  return { ...change, args: { ...change.args, undo_id: newId() } } as Change;
}

export function reverseOf(change: Change, tables: Tables, confirmed: Snapshot["rows"]): Change[] {
  const reverse = REVERSALS[change.name as UndoableChange["name"]];
  return reverse?.(tables, change.args as never, confirmed) ?? [];
}

function entriesOf(tables: Tables, listId: string, paperIds: string[]): Entry[] {
  return paperIds.flatMap((id) => tables.entries.get(tables.entryId(listId, id)) ?? []);
}

function restoration(list_id: string, entries: Entry[], undo_id = ""): Change[] {
  return Array.from({ length: Math.ceil(entries.length / ENTRIES_PER_RESTORE) }, (_, part) => {
    const some = entries.slice(part * ENTRIES_PER_RESTORE, (part + 1) * ENTRIES_PER_RESTORE);
    return { name: "entry.restore", args: { list_id, undo_id, entries: some } };
  });
}

/** Takes off the papers that are not on the list yet. A remark written since then spares one. */
function removalOfNew(
  tables: Tables,
  list_id: string,
  paperIds: string[],
  brought: Entry[],
): Change[] {
  const paper_ids = paperIds.filter((id) => !tables.entries.has(tables.entryId(list_id, id)));
  const base_remarks = Object.fromEntries(brought.map((entry) => [entry.paper_id, entry.remark]));
  const args = { list_id, paper_ids, base_remarks };
  return paper_ids.length > 0 ? [{ name: "entry.remove", args }] : [];
}

const REVERSALS: Reversals = {
  "paper.edit"(tables, { paper_id, space_id, changes = {}, restore = [] }) {
    const row = tables.paperInSpaces(paper_id).find(({ spaceId }) => spaceId === space_id);
    const before = row?.paper.edit ?? {};
    const fields = [...Object.keys(changes), ...restore];
    const args = {
      paper_id,
      space_id,
      changes: Object.fromEntries(Object.entries(before).filter(([name]) => fields.includes(name))),
      restore: fields.filter((name) => !(name in before)),
    };
    return [{ name: "paper.edit", args }];
  },
  "reading.set"(tables, { paper_id, status }) {
    const reading = tables.readings.get(tables.paperId(paper_id));
    const args = { paper_id, status: reading?.status ?? null };
    if (status || !reading) return [{ name: "reading.set", args }];
    const { nickname } = reading;
    return [
      { name: "reading.set", args: { ...args, created_at: reading.created_at } },
      { name: "reading.tag", args: { paper_id, add_tags: reading.tags } },
      ...(nickname ? [{ name: "reading.nickname", args: { paper_id, nickname } } as const] : []),
    ];
  },
  "preference.set": (tables, { id }) => [
    { name: "preference.set", args: { id, value: tables.preferences.get(id) ?? null } },
  ],
  "note.edit"(tables, { id, body, add_tags = [], remove_tags = [], colour }) {
    const note = tables.notes.get(id);
    if (!note) return [];
    const args = {
      id,
      ...(body !== undefined && { body: note.body, base_body: body }),
      ...(colour !== undefined && { colour: note.colour }),
      add_tags: remove_tags.filter((tag) => note.tags.includes(tag)),
      remove_tags: add_tags.filter((tag) => !note.tags.includes(tag)),
    };
    return [{ name: "note.edit", args }];
  },
  "note.move"(tables, { id }, confirmed) {
    const note = tables.notes.get(id);
    if (!note) return [];
    const { space_id, parent_id } = note;
    // Only the server's time will do: by this device's, teammates might never see it as unread.
    const stored = confirmed.get(rowKey({ space_id, kind: "note", id }));
    const posted_at = stored?.kind === "note" ? stored.row?.posted_at : undefined;
    return [{ name: "note.move", args: { id, space_id, parent_id, posted_at } }];
  },
  "note.delete": (_, { id }) => [{ name: "note.restore", args: { id } }],
  "note.hide": (tables, { id }) => [
    { name: "note.hide", args: { id, hidden: tables.notes.get(id)?.hidden ?? false } },
  ],
  "list.delete": (_, { id }) => [{ name: "list.restore", args: { id } }],
  "entry.add"(tables, { list_id, papers }) {
    const ids = papers.map(({ paper_id }) => paper_id);
    return removalOfNew(tables, list_id, ids, []);
  },
  "entry.remove": (tables, { list_id, paper_ids, undo_id }) =>
    restoration(list_id, entriesOf(tables, list_id, paper_ids), undo_id),
  "entry.transfer"(tables, { list_id, to_list_id, papers, undo_id }) {
    const ids = papers.map(({ paper_id }) => paper_id);
    const leaving = entriesOf(tables, list_id, ids);
    return [
      ...restoration(list_id, leaving, undo_id),
      ...restoration(to_list_id, entriesOf(tables, to_list_id, ids), undo_id),
      ...removalOfNew(tables, to_list_id, ids, leaving),
    ];
  },
};
