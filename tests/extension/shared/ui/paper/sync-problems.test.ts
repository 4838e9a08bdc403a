// @vitest-environment jsdom

import { h } from "preact";
import { expect, test } from "vitest";
import { Toasts, toastError } from "../../../../../extension/src/shared/ui/base/toast";
import { ConnectionBanner } from "../../../../../extension/src/shared/ui/paper/ConnectionBanner";
import { SignOutWarning } from "../../../../../extension/src/shared/ui/paper/SignOutWarning";
import { SyncIndicator } from "../../../../../extension/src/shared/ui/paper/SyncIndicator";
import { press, show, soon } from "../../../support/render";
import { ACCOUNT, agreeable, offline, open, PAPER, page } from "../../../support/store";

async function storeWithConflict() {
  const at = "2025-07-01T00:00:00Z";
  const note = {
    ...{ id: "n", space_id: ACCOUNT.id, author_id: ACCOUNT.id, paper_id: PAPER.id },
    ...{ body: "Accept", conflicts: [{ id: "c", body: "Reject" }], tags: [], quote: null },
    ...{ created_at: at, updated_at: at, deleted_at: null },
  };
  const changes = Object.entries({ paper: { ...PAPER, aliases: [] }, note }).map(([kind, row]) => {
    return { space_id: ACCOUNT.id, kind, id: row.id, version: 1, lineage: [], row };
  });
  const opened = await open(() => page({ changes }));
  await opened.store.sync();
  return opened;
}

test("the indicator tells of a note with two versions, and offers the choice", async () => {
  const { store } = await storeWithConflict();
  const root = show(store, h(SyncIndicator, {}));
  await press("1 conflict");
  await soon(() => root.querySelector("dialog")?.textContent).toContain(PAPER.title);

  await press("Keep other");

  await soon(() => root.querySelector("dialog")).toBeNull();
  expect(await store.query("notes", {})).toMatchObject([{ body: "Reject", conflicts: [] }]);
});

test("a toast raised under a dialog shows inside it, and on the page once that has closed", async () => {
  const { store } = await storeWithConflict();
  const root = show(store, h(SyncIndicator, {}), h(Toasts, {}));
  const places = () =>
    Array.from(root.querySelectorAll(".toast"), (one) => (one.closest("dialog") ? "in" : "out"));
  toastError("An older matter.");
  await press("1 conflict");
  await soon(() => root.querySelector("dialog")).not.toBeNull();
  toastError("The storage is full.");
  await soon(places).toEqual(["in", "out"]);
  await press("Keep both");
  await soon(places).toEqual(["out", "out"]);
});

test("the offline banner can be hidden until the server is next lost", async () => {
  const { store, network } = await open(offline);
  const root = show(store, h(ConnectionBanner, { onReconnect() {} }), h(SyncIndicator, {}));
  await store.sync();
  await press("Hide");
  await store.sync();
  await soon(() => root.textContent).toBe("Offline");

  network.answer = agreeable;
  await store.sync();
  await soon(() => root.textContent).toBe("Synced");
  network.answer = offline;
  await store.sync();
  await soon(() => root.textContent).toContain("not answering");
});

test.each([
  ["answers", agreeable, "copy will be removed"],
  ["is away", offline, "stays in this browser"],
])("signing out says what becomes of the work when the server %s", async (_, answer, words) => {
  const { store } = await open(answer);
  await store.sync();
  expect(show(store, h(SignOutWarning, { status: store.status() })).textContent).toContain(words);
});
