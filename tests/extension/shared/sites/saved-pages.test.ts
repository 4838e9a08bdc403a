import { existsSync, readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
import { describe, expect, test } from "vitest";
import { identify } from "../../../../extension/src/shared/model/identifiers";
import { readHtml } from "./pages";

const FOLDER = `${process.env.POSTIL_TEST_DATA || "../shared/data"}/pages`;
const present = existsSync(FOLDER);
const expected = present ? JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8")) : {};
const ofKind = (kind: string) =>
  Object.keys(expected).filter((name) => expected[name].kind === kind);
const htmlOf = (name: string) => readFileSync(`${FOLDER}/${name}`, "utf8");
const pages: Record<string, ReturnType<typeof readHtml>> = {};
function read(name: string) {
  pages[name] ??= readHtml(htmlOf(name), expected[name].url);
  return pages[name];
}

function identifiersOf({ identifiers = {} }) {
  return Object.entries(identifiers)
    .filter(([kind]) => kind !== "pdf_url")
    .map(([kind, value]) => identify(`${kind.replace("_id", "")}:${value}`));
}

describe.skipIf(!present)(`pages saved from real sites (needs ${FOLDER})`, () => {
  test.each(ofKind("paper"))("%s gives its paper", (name) => {
    const { title, authors, identifiers, abstract_start: start } = expected[name];
    const claim = read(name).paper?.claim;
    expect(claim).toMatchObject({ title, authors });
    expect(claim?.links).toEqual(expect.arrayContaining(identifiersOf(expected[name])));
    expect(claim?.abstract?.slice(0, start?.length) ?? null).toBe(start);
    if (identifiers.pdf_url) expect(claim?.pdf_url).toBe(identifiers.pdf_url);
  });

  test.each(ofKind("paper"))("%s gives the type, volume, pages and PDF of its tags", (name) => {
    const { document } = new JSDOM(
      htmlOf(name)
        .match(/<meta[^>]*>/g)
        ?.join(""),
    ).window;
    const tag = (key: string) =>
      document
        .querySelector<HTMLMetaElement>(`meta[name="${key}" i]`)
        ?.content.replace("undefined", "");
    const isJournal = tag("citation_journal_title") || tag("prism.publicationName");
    const stated = {
      type: tag("citation_conference_title") ? "paper-conference" : isJournal && "article-journal",
      volume: tag("citation_volume"),
      page: [tag("citation_firstpage"), tag("citation_lastpage")].filter(Boolean).join("-"),
      pdf_url: tag("citation_pdf_url"),
    };
    const claim = read(name).paper?.claim;
    expect({ ...claim?.csl, pdf_url: claim?.pdf_url }).toMatchObject(
      Object.fromEntries(Object.entries(stated).filter(([, value]) => value)),
    );
  });

  test("a row of PMLR's index has its volume's venue and year, its pages and its PDF", () => {
    expect(read("pmlr-index-v97.html").listed[0]?.read().paper.claim).toMatchObject({
      venue: "International Conference on Machine Learning",
      year: 2019,
      pdf_url: "http://proceedings.mlr.press/v97/abbati19a/abbati19a.pdf",
      csl: { type: "paper-conference", volume: "97", page: "1-10" },
    });
  });

  test("PubMed's page gives the pages that its tags lack", () => {
    expect(read("pubmed.html").paper?.claim?.csl?.page).toMatch(/^\d+-\d+$/);
  });

  test.each(ofKind("list"))("%s gives all its papers", (name) => {
    const { paper, listed } = read(name);
    const claims = listed.map((entry) => entry.read().paper.claim);
    expect(paper).toBeNull();
    expect(claims).toHaveLength(expected[name].paper_count);
    expect(claims.slice(0, 3).map((claim) => claim?.title)).toEqual(expected[name].first_titles);
    expect(claims.filter((claim) => !claim?.url)).toEqual([]);
    expect(claims.slice(0, 10).filter((claim) => !claim?.authors.length)).toEqual([]);
  });

  test.each(ofKind("not_a_paper"))("%s may match a paper, but claims none", (name) => {
    const { paper, listed } = read(name);
    const own = identifiersOf(expected[name]);
    if (own.length) expect([paper?.claim, paper?.probe.identifiers]).toEqual([null, own]);
    else expect(paper?.claim?.csl?.type).toBe("webpage");
    expect(listed).toEqual([]);
  });

  test.each(ofKind("pdf"))("%s is known by its address", (name) => {
    expect(identify(expected[name].url)).toBe(
      name.replace(/pdf\/pmlr-(\w+)-(\w+).pdf/, "pmlr:$1/$2"),
    );
  });

  test.each([1, 2, 3])("the plain text dump number %i lists its 19 abstracts", (number) => {
    const text = readFileSync(`${FOLDER}/../abstracts/icml2025-abstracts-${number}.txt`, "utf8");
    const html = `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>`;
    expect(readHtml(html, "https://example.org/abstracts.txt").listed).toHaveLength(19);
  });
});
