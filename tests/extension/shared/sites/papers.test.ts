import { expect, test } from "vitest";
import { readFixture, readHtml } from "./pages";

const TITLE = "Lantern Descent: Finding Minima in the Dark";
const AUTHORS = ["Ada Quill", "Tomás Wren"];

test.each([
  ["arxiv-html", "https://arxiv.org/html/2502.01234v2", ["arxiv:2502.01234"]],
  ["openreview-forum", "https://openreview.net/forum?id=Lantern25x", ["openreview:Lantern25x"]],
  [
    "pmlr-paper",
    "https://proceedings.mlr.press/v267/quill25a.html",
    ["pmlr:v267/quill25a", "openreview:Lantern25x"],
  ],
  [
    "icml-poster",
    "https://icml.cc/virtual/2025/poster/7",
    ["conference:icml.cc/2025/7", "openreview:Lantern25x"],
  ],
])("%s gives its title, authors, identifiers and whole abstract", (name, url, links) => {
  const { paper, abstract } = readFixture(name, url);
  expect(paper?.claim).toMatchObject({ title: TITLE, authors: AUTHORS, links, url });
  expect(paper?.claim?.abstract).toMatch(
    /^We study .* an \$\\epsilon\$-stationary .* less memory\./,
  );
  expect(abstract?.textContent).toMatch(/^\s*(Abstract)?We study/);
});

test("a paper that a page merely links to is not that page's paper", () => {
  const { paper } = readFixture("arxiv-abs", "https://arxiv.org/abs/2502.01234?utm_source=x#top");
  expect(paper?.claim).toMatchObject({
    links: ["arxiv:2502.01234"],
    url: "https://arxiv.org/abs/2502.01234",
    year: 2025,
  });
});

test("a conference's page takes its venue and year from its address", () => {
  const { paper } = readFixture(
    "icml-poster",
    "https://neurips.cc/virtual/2026/loc/sydney/poster/7",
  );
  expect(paper?.claim).toMatchObject({ venue: "NeurIPS", year: 2026 });
});

test("the former layout of a conference's page loses the abstract's label", () => {
  const html = `<h2 class="main-title">Old</h2><div id="abstractExample"><b>Abstract:</b> We study.</div>`;
  expect(readHtml(html, "https://iclr.cc/virtual/2023/poster/1").paper?.claim?.abstract).toBe(
    "We study.",
  );
});

test("Hugging Face's generated summary is not the abstract", () => {
  const html = `<main><h1>${TITLE}</h1><span class="author">Ada Quill,</span><h2>Abstract</h2>
    <div><div><p>A summary.</p></div><p>We study lanterns.</p></div></main>`;
  expect(readHtml(html, "https://huggingface.co/papers/2502.01234").paper?.claim).toMatchObject({
    title: TITLE,
    authors: ["Ada Quill"],
    abstract: "We study lanterns.",
    links: ["arxiv:2502.01234"],
  });
});

test.each([
  ["https://huggingface.co/papers/2502.01234", "<main><h1>404</h1></main>"],
  ["https://dl.acm.org/doi/10.1145/1", "<title>Just a moment...</title><h1>dl.acm.org</h1>"],
])("%s without a paper on it can be matched, but not created", (url, html) => {
  const { paper } = readHtml(html, url);
  expect(paper?.claim).toBeNull();
  expect(paper?.probe.identifiers).toHaveLength(1);
});

test("tags left over from the last paper are not believed", () => {
  const html = `<meta name="citation_title" content="The last paper">
    <meta name="citation_pdf_url" content="https://openreview.net/pdf?id=LastPaper">`;
  expect(readHtml(html, "https://openreview.net/forum?id=NextPaper").paper).toMatchObject({
    probe: { identifiers: ["openreview:NextPaper"], title: null },
    claim: null,
  });
});

test("JSON-LD describes a paper on any site, even after a broken block", () => {
  const work = {
    "@type": ["ScholarlyArticle"],
    headline: TITLE,
    author: [{ name: "Ada Quill" }, "Tomás Wren", null],
    datePublished: "2024-03-01",
    identifier: { "@type": "PropertyValue", value: "10.1234/Lantern" },
    abstract: "We study lanterns.",
  };
  const block = (json: string) => `<script type="application/ld+json">${json}</script>`;
  const html = block("{oops") + block(JSON.stringify({ "@graph": [{ "@type": "WebSite" }, work] }));
  expect(readHtml(html, "https://example.org/p").paper?.claim).toMatchObject({
    title: TITLE,
    authors: AUTHORS,
    year: 2024,
    abstract: "We study lanterns.",
    links: ["url:example.org/p", "doi:10.1234/lantern"],
  });
  expect(readHtml(html, "https://huggingface.co/blog/p").paper?.claim?.csl?.type).toBe("webpage");
});

test("a truncated description is not taken for the abstract", () => {
  const html = `<meta name="citation_title" content="T"><meta name="description" content="${"word ".repeat(30)}…">`;
  expect(readHtml(html, "https://example.org/p").paper?.claim?.abstract).toBeNull();
});

test.each([
  [
    { journal_title: "Shore", volume: "7", issue: "2", firstpage: "3", lastpage: "9" },
    { type: "article-journal", "container-title": "Shore", volume: "7", issue: "2", page: "3-9" },
  ],
  [
    { conference_title: "Moss 2025", inbook_title: "Advances in Moss", publisher: "Cairn" },
    { type: "paper-conference", "container-title": "Advances in Moss", publisher: "Cairn" },
  ],
  [
    { inbook_title: "Shores", isbn: "0000000000" },
    { type: "chapter", ISBN: "0000000000" },
  ],
  [{ dissertation_institution: "Fen College" }, { type: "thesis", publisher: "Fen College" }],
  [
    { technical_report_institution: "Fen Lab", technical_report_number: "TR-4" },
    { type: "report", publisher: "Fen Lab", number: "TR-4" },
  ],
  [{ journal_title: "bioRxiv" }, { type: "article", publisher: "bioRxiv" }],
])("the tags %j give the citation", (tags, csl) => {
  const html = Object.entries({ title: TITLE, date: "2025/03/04", ...tags })
    .map(([name, content]) => `<meta name="citation_${name}" content="${content}">`)
    .join("");
  expect(readHtml(html, "https://press.example/1").paper?.claim).toMatchObject({
    year: 2025,
    csl: { ...csl, issued: { raw: "2025/03/04" } },
  });
});
