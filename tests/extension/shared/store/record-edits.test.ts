import { expect, test } from "vitest";
import { fillIn } from "../../../../extension/src/extension/background/fill-in";
import { claimOf } from "../../../../extension/src/shared/model/claims";
import { missingVariables } from "../../../../extension/src/shared/model/record-needs";
import { editFrom, problemWith } from "../../../../extension/src/web/paper/record-fields";
import needs from "../../../fixtures/citation-needs.json";
import { offline, open, PERSONAL, page, paper } from "../../support/store";

const TEAM = { id: "lab", kind: "team", name: "Lab", role: "editor", cursor: 1 };

async function holding(rows) {
  const changes = Object.entries(rows).map(([space_id, fields]) => {
    const row = paper("p", { catalogue: false, aliases: [], ...fields });
    return { space_id, kind: "paper", id: "p", version: 1, lineage: [], row };
  });
  const { store, network } = await open(() => page({ spaces: [PERSONAL, TEAM], changes }));
  await store.sync();
  network.answer = offline;
  const edit = (space_id, args) =>
    store.mutate([{ name: "paper.edit", args: { paper_id: "p", space_id, ...args } }]);
  return { store, edit, shown: async () => (await store.query("holding", "p")).paper };
}

test("the fuller row gives the text, under the team's edits and then one's own", async () => {
  const { edit, shown } = await holding({
    ada: { title: "draft", rank: 17, identifiers: ["url:a.org/p.pdf"] },
    lab: {
      title: "Weirs",
      authors: ["Una Reed"],
      year: 2020,
      rank: 24,
      identifiers: ["doi:10.1000/a"],
    },
  });
  const identifiers = ["doi:10.1000/a", "url:a.org/p.pdf"];
  expect(await shown()).toMatchObject({ title: "Weirs", identifiers });

  await edit("ada", {
    changes: { title: "Low <i>weirs</i>", author: ["Van Reed, Una", "others"] },
  });
  await edit("lab", { changes: { title: "High weirs", issued: { raw: "2021-03" } } });
  expect(await shown()).toMatchObject({
    title: "Low weirs",
    authors: ["Una Van Reed"],
    year: 2021,
  });

  await edit("ada", { restore: ["title", "author"] });
  expect(await shown()).toMatchObject({ title: "High weirs", authors: ["Una Reed"] });
  await edit("lab", { restore: ["title", "issued"] });
  expect(await shown()).toMatchObject({ title: "Weirs", year: 2020, identifiers });
  expect((await shown()).original).toBeUndefined();
});

test("an edit that was not sent can be read back", async () => {
  const { store, edit } = await holding({ ada: {} });
  await edit("ada", { changes: { abstract: "Typed on a train" } });
  expect(await store.exportUnsent()).toContain("- abstract: Typed on a train");
});

test("a stub fills in once from the page that links to its PDF", async () => {
  const { store, shown } = await holding({
    ada: { title: "draft", identifiers: ["url:a.org/p.pdf"] },
  });
  const text = { title: "Weirs", authors: ["Una Reed"], url: "https://a.org/p" };
  const visit = (fields) => fillIn(store, { probe: {}, claim: claimOf(paper("", fields)) });

  await visit(text);
  expect((await shown()).title).toBe("draft");
  await visit({ ...text, pdf_url: "https://a.org/p.pdf" });
  await visit({ ...text, pdf_url: "https://a.org/p.pdf" });

  expect(await shown()).toMatchObject({ title: "Weirs", authors: ["Una Reed"] });
  expect(await store.query("status")).toMatchObject({ pending: 1 });
});

test("a form sends only what changed, and keeps the parts of names that it did not", () => {
  const zee = { family: "Zee", "non-dropping-particle": "van", given: "Ann" };
  const baseline = paper("p", { csl: { title: "Weirs", author: [zee], volume: "1" } });
  const shown = paper("p", { csl: { ...baseline.csl, title: "Dams", page: "3" } });
  const typed = { title: "Weirs ", author: "van Zee, Ann\n{Weir Trust}\n", volume: "1", page: "4" };

  expect(editFrom(typed, shown, baseline)).toEqual({
    changes: { author: [zee, { literal: "Weir Trust" }], page: "4" },
    restore: ["title"],
  });
  expect(problemWith("DOI", "10.1")).toContain("not a valid DOI");
});

test.each(Object.entries(needs))("a bare %s lacks what the server says", (type, missing) => {
  expect(missingVariables({ type })).toEqual(missing);
});
