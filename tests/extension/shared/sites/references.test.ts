import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import {
  asMentioned,
  mentionedPapers,
} from "../../../../extension/src/extension/content/references/mentioned";
import { rangeOf, readText } from "../../../../extension/src/shared/anchor/page-text";
import { describeEntry } from "../../../../extension/src/shared/citations";
import { referencesCitedIn } from "../../../../extension/src/shared/sites/cited-references";
import { readReferences } from "../../../../extension/src/shared/sites/reference-list";

const ENTRIES = [
  "Quill, A. and Wren, T. Lanterns at night. 2021.",
  "Fell Lab. A year of moss, 2024.",
  "Bo Fell, Ada Quill, and Eli Marsh. Moors and fens. 2020a.",
  "Bo Fell, Una Reed, and Eli Marsh. Tarns in winter. 2020b.",
];
const each = (make: (text: string, number: number) => string, between = "") =>
  ENTRIES.map((text, at) => make(text, at + 1)).join(between);
const ORDERED = `<h2>References</h2><ol>${each((text, n) => `<li id="r${n}">${text}</li>`)}</ol>`;
const pageOf = (html: string) => new JSDOM(html, { url: "https://lab.example/post" }).window;

/** The numbers of the entries that the selected words cite. */
function cited(sentence: string, words: string, list = ORDERED) {
  const { document } = pageOf(`<p>${sentence}</p>${list}`);
  const page = readText(document.querySelector("p") as Element);
  const start = page.text.indexOf(words);
  const range = rangeOf(page, { start, end: start + words.length }) as Range;
  const found = referencesCitedIn(range, readReferences(document));
  return found?.map(({ text }) => ENTRIES.findIndex((entry) => text.includes(entry)) + 1) ?? null;
}

const LISTS = {
  "an ordered list": `${ORDERED}<h2>Comments</h2><ol><li>First</li><li>Second</li></ol>`,
  paragraphs: `<h3>7. Bibliography</h3>${each((text, n) => `<p>[${n}] ${text}</p>`)}`,
  "line breaks": `<p><b>References</b></p><p>${each((text, n) => `[${n}] ${text}`, "<br>")}</p>`,
  "a definition list": `<h2>References</h2><dl>${each((text, n) => `<dt>[${n}]<dd>${text}`)}</dl>`,
  "no heading": each((text, n) => `<p>[${n}] ${text}</p>`),
  footnotes: `<div class="footnotes"><ol>${each((text) => `<li>${text}</li>`)}</ol></div>`,
};

test.each(Object.entries(LISTS))("a reference list may be written with %s", (_, list) => {
  expect(cited("As shown [1, 3–4], it is dark.", "[1, 3–4]", list)).toEqual([1, 3, 4]);
});

test.each([
  ["It is dark [2].", "2", [2]],
  ["It is dark [1, 3].", "3", [3]],
  ["It is dark<sup>1,3</sup>.", "1,3", [1, 3]],
  ["It is dark (2).", "(2)", [2]],
  ["It is dark (Fell Lab, 2024).", "(Fell Lab, 2024)", [2]],
  ["Quill &amp; Wren (2021) say so.", "Quill & Wren", [1]],
  ["It is wet (Fell et al., 2020a,b).", "Fell et al., 2020a,b", [3, 4]],
  ['It is dark <a href="#r4">[1]</a>.', "[1]", [4]],
  ["It is wet (Fell et al., 2020).", "Fell et al., 2020", []],
  ["It is dark [7].", "[7]", []],
  ["We saw 2 lanterns.", "2", null],
  [
    "The whole of this long sentence is a passage [2].",
    "whole of this long sentence is a passage [2]",
    null,
  ],
])("in “%s”, selecting “%s” cites %j", (sentence, words, entries) => {
  expect(cited(sentence, words)).toEqual(entries);
});

test("a company is cited by a name with a dot in it", () => {
  const list = `<h2>References</h2><ul><li>Lantern.ai (2024). ${ENTRIES[0]}</li></ul>`;
  expect(cited("It is dark (Lantern.ai, 2024).", "(Lantern.ai, 2024)", list)).toEqual([1]);
});

test("a footnote that is a remark is no reference", () => {
  const { document } = pageOf('<div class="footnotes"><ol><li>Or so we think.</li></ol></div>');
  expect(readReferences(document)).toEqual([]);
});

test("a page mentions each paper once, and never itself", () => {
  const { document, location } = pageOf(`<a href="https://arxiv.org/pdf/2401.00001v2">one</a>
    <a href="https://doi.org/10.1000/fens">Fens</a><a href="/about">About</a><a href="#top">Top</a>
    <h2>References</h2><ol><li>Bo Fell. Moors at dusk. arXiv:2401.00001, 2024.</li></ol>`);
  Object.assign(globalThis, { document, location });
  expect(mentionedPapers([]).map(({ links }) => links)).toEqual([
    ["arXiv:2401.00001"],
    ["https://doi.org/10.1000/fens"],
  ]);
});

test.each([
  ["[3] A. Quill and T. Wren, “Lanterns at night,” in Proc. Dark, 2021.", ["A. Quill", "T. Wren"]],
  ["Quill, A., & Wren, T. (2021). Lanterns at night. Dark, 4, 1–9.", ["Quill, A.", "Wren, T."]],
  ["Quill AB, Wren T. Lanterns at night. Dark. 2021;4:1-9.", ["Quill, A. B.", "Wren, T."]],
  ["Ada Quill. Lanterns at night, May 2021. URL https://lab.example/", ["Ada Quill"]],
  [
    "Ada Quill, Tomás Wren, et al. Lanterns at night. Dark, 2021.",
    ["Ada Quill", "Tomás Wren", "et al."],
  ],
])("“%s” can be saved with its title, authors and year", (text, authors) => {
  expect(describeEntry(text)).toEqual({ title: "Lanterns at night", authors, year: 2021 });
});

test("a title that ends in a question mark stops there", () => {
  const entry = "Ada Quill. Do lanterns dream? arXiv preprint arXiv:2401.00001, 2024.";
  expect(describeEntry(entry)?.title).toBe("Do lanterns dream?");
});

test("a title's first word is not taken for an author", () => {
  expect(describeEntry("MOSS-1 is a gene for patience A Quill (2021) Dark 4:1–9")).toBeNull();
});

test("eLife's entries, which start with the title, are read and can be cited by name", () => {
  const list = `<ol><li class="reference-list__item">
    <span class="reference-list__ordinal_number">7</span>
    <a class="reference__title">MOSS-1 is a gene for patience</a>
    <ol><li class="reference__author">AB Quill</li><li class="reference__author">T Wren</li></ol>
    <span class="reference__authors_list_suffix">(2021)</span>
    <div class="reference__origin">Dark 4:1–9.</div></li></ol>`;
  expect(readReferences(pageOf(list).document).map(asMentioned)).toMatchObject([
    {
      number: "7",
      described: {
        title: "MOSS-1 is a gene for patience",
        authors: ["AB Quill", "T Wren"],
        year: 2021,
      },
    },
  ]);
  expect(cited("As in (Quill and Wren, 2021).", "Quill and Wren, 2021", list)).toHaveLength(1);
});

test("an article's own figures are no papers that it mentions", () => {
  const links = ["moss.1.003", "moss.12"].map((end) => `<a href="https://doi.org/10.1000/${end}">`);
  const { document, location } = pageOf(links.join("</a>"));
  Object.assign(globalThis, { document, location });
  const paper = { probe: { identifiers: ["doi:10.1000/moss.1"] }, claim: null };
  const mentioned = mentionedPapers([{ paper, key: "", abstract: null, entry: null }]);
  expect(mentioned.map(({ query }) => query)).toEqual(["https://doi.org/10.1000/moss.12"]);
});
