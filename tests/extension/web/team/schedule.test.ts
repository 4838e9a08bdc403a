// @vitest-environment jsdom

import { h } from "preact";
import { test } from "vitest";
import { addToList, createList } from "../../../../extension/src/shared/model/changes";
import { Schedule } from "../../../../extension/src/web/team/Schedule";
import { press, show, soon } from "../../support/render";
import { ACCOUNT, open, paper } from "../../support/store";

test("every past presentation can be reached, the latest first", async () => {
  const { store } = await open();
  const ids = ["2021", "2022", "2023"];
  const { id: list_id, change } = createList(ACCOUNT.id, "Talks");
  const dates = ids.map((paper_id) => ({
    name: "entry.edit",
    args: { list_id, paper_id, date: `${paper_id}-03-04` },
  }));
  await store.mutate(
    [change, addToList(list_id, ids), ...dates],
    ids.map((id) => paper(id)),
  );
  const root = show(store, h(Schedule, { limit: 2, past: true }));
  const titles = () => Array.from(root.querySelectorAll("a"), (link) => link.textContent);

  await soon(titles).toEqual(["2023", "2022"]);
  await press("Show all 3");
  await soon(titles).toEqual(["2023", "2022", "2021"]);
});
