// @vitest-environment jsdom

import { h, render } from "preact";
import { expect, test } from "vitest";
import { draftOf } from "../../../../../extension/src/shared/model/drafts";
import { NoteComposer } from "../../../../../extension/src/shared/ui/notes/NoteComposer";
import { DraftList } from "../../../../../extension/src/shared/ui/paper/DraftList";
import { press, show, soon } from "../../../support/render";
import { bodies, note, offline, open, PAPER } from "../../../support/store";

Element.prototype.scrollIntoView = () => {};
globalThis.CSS = { supports: () => true };

const draftBodies = async (store) =>
  (await store.query("drafts")).map(({ draft }) => draft.body).sort();

/** A tab that shows the editor for a new note. */
async function tab(database?: string) {
  const opened = await open(offline, database && { database });
  const ids = { paperIds: [PAPER.id], accountId: "ada", spaceId: "ada" };
  const root = show(opened.store, h(NoteComposer, { paper: PAPER, ...ids, onSaved() {} }));
  await opened.store.query("drafts");
  async function type(selector: string, text: string) {
    root.querySelector(".note-composer")?.click();
    await soon(() => root.querySelector(selector)).toBeTruthy();
    const field = Object.assign(root.querySelector(selector), { value: text });
    field.focus();
    field.dispatchEvent(new Event("input"));
    await null;
  }
  const save = () =>
    document.activeElement.dispatchEvent(
      new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }),
    );
  const text = () => root.querySelector("textarea")?.value;
  return { ...opened, root, type, save, text, close: () => render(null, root) };
}

test("a note saved in one tab leaves another tab's draft", async () => {
  const first = await tab();
  const second = await tab(first.database);
  await first.type("textarea", "Half a thought");
  await second.type("textarea", "Another note");
  second.save();
  await soon(() => bodies(second.store)).toEqual(["Another note"]);
  first.close();

  await soon((await tab(first.database)).text).toBe("Half a thought");
});

test("a draft that is still open outlasts being written over elsewhere", async () => {
  const first = await tab();
  await first.type("textarea", "Half a thought");
  await soon(() => draftBodies(first.store)).toEqual(["Half a thought"]);
  const [stored] = await first.store.query("drafts");

  await (await open(offline, { database: first.database })).store.saveDraft(stored.id, null);

  await soon(
    async () => (await first.store.query("drafts"))[0]?.draft.saved_at > stored.draft.saved_at,
  ).toBe(true);
});

test("a tag without Enter is kept as a draft, and saved once with its note", async () => {
  const before = await tab();
  await before.type("textarea", "Words");
  await before.type("input", "todo");
  before.close();
  const { root, store, type, save, text } = await tab(before.database);
  await soon(() => root.querySelector("input")?.value).toBe("todo");
  await type("input", "todo");
  const field = root.querySelector("input");

  save();
  await soon(text).toBeUndefined();
  // Chromium blurs a field as it removes it.
  field.dispatchEvent(new FocusEvent("blur"));

  expect(await store.query("notes", {})).toMatchObject([{ body: "Words", tags: ["todo"] }]);
  await soon(() => draftBodies(store)).toEqual([]);
  expect(text()).toBeUndefined();
});

const list = { name: "list.create", args: { id: "l", space_id: "ada", name: "Shortlist" } };
const entry = { name: "entry.add", args: { list_id: "l", papers: [{ paper_id: PAPER.id }] } };

test.each([
  ["note-reply:n", { name: "note.move", args: { id: "n", space_id: "elsewhere" } }],
  ["note-edit:n", { name: "note.delete", args: { id: "n" } }],
  [`remark:l:${PAPER.id}`, { name: "list.delete", args: { id: "l" } }],
  [`remark:l:${PAPER.id}`, { name: "entry.remove", args: { list_id: "l", paper_ids: [PAPER.id] } }],
])("a draft for %s can be saved as a private note after %j", async (place, loss) => {
  const { store } = await open();
  await store.mutate([note("", { id: "n" }), list, entry], [PAPER]);
  await store.saveDraft(place, { ...draftOf({ space_id: "ada" }), body: "Stranded" });
  expect(await store.query("drafts")).toMatchObject([{ orphaned: false }]);
  await store.mutate([loss]);
  expect(await store.query("drafts")).toMatchObject([{ orphaned: true }]);
  expect(await store.exportUnsent()).toContain("Stranded");

  show(store, h(DraftList, {}));
  await press("Save as a private note");

  await soon(() => draftBodies(store)).toEqual([]);
  const [saved] = (await store.query("notes", {})).filter(({ body }) => body);
  expect(saved).toMatchObject({ body: "Stranded", space_id: "ada", paper_id: PAPER.id });
});
