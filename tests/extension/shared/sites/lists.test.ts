import { expect, test } from "vitest";
import { claimsListedIn, readHtml } from "./pages";

const HASH = "0123456789abcdef0123456789abcdef";
const AUTHORS = ["Ada Quill", "Tomás Wren"];
const LINKED = AUTHORS.map((name) => `<a href="/people/x">${name}</a>`).join(", ");

test.each([
  {
    url: "https://arxiv.org/list/cs.LG/new",
    html: `<dl><dt><a href="/abs/2502.01234">arXiv:2502.01234</a></dt><dd>
      <div class="list-title"><span class="descriptor">Title:</span> Lanterns</div>
      <div class="list-authors">${LINKED}</div>
      <div class="list-comments">Replaces <a href="/abs/2401.00001">this</a></div>
      <p class="mathjax">We study.</p></dd></dl>`,
    claim: { authors: AUTHORS, abstract: "We study.", links: ["arxiv:2502.01234"] },
  },
  {
    url: "https://arxiv.org/search/?query=lanterns",
    html: `<li class="arxiv-result"><p class="list-title"><a href="/abs/2502.01234">id</a></p>
      <p class="title">Lanterns</p><p class="authors">${LINKED}</p>
      <span class="abstract-full">We study. <a onclick="fold()">△ Less</a></span></li>`,
    claim: { authors: AUTHORS, abstract: "We study.", links: ["arxiv:2502.01234"] },
  },
  {
    url: "https://openreview.net/group?id=ICML.cc/2025/Conference",
    html: `<div class="note"><h4><a href="/forum?id=Lantern25x">Lanterns</a></h4>
      <div class="note-authors">${LINKED}</div></div>`,
    claim: { authors: AUTHORS, links: ["openreview:Lantern25x"] },
  },
  {
    url: "https://proceedings.mlr.press/v267/",
    html: `<div class="paper"><p class="title">Lanterns</p><span class="authors">Ada Quill,&nbsp;Tomás Wren</span>
      <p class="links"><a href="quill25a.html">abs</a><a href="https://arxiv.org/abs/2401.00001">Code</a>
      <a href="https://openreview.net/forum?id=Lantern25x">OpenReview</a></p></div>`,
    claim: { authors: AUTHORS, links: ["pmlr:v267/quill25a", "openreview:Lantern25x"] },
  },
  {
    url: "https://icml.cc/virtual/2025/papers.html",
    html: `<li><a href="/virtual/2025/poster/7"><img></a><a href="/virtual/2025/poster/7">Lanterns</a></li>`,
    claim: { venue: "ICML", year: 2025, links: ["conference:icml.cc/2025/7"] },
  },
  {
    url: "https://proceedings.neurips.cc/paper_files/paper/2023",
    html: `<li><a href="/paper_files/paper/2023/hash/${HASH}-Abstract-Conference.html">Lanterns</a>
      <i>Ada Quill, Martin King, Jr.</i></li>`,
    claim: {
      authors: ["Ada Quill", "Martin King, Jr."],
      venue: "NeurIPS",
      links: [`neurips:2023/${HASH}`],
    },
  },
  {
    url: "https://aclanthology.org/events/acl-2024/",
    html: `<p><span><strong><a class="align-middle" href="/2024.acl-long.7/">Lanterns</a></strong>${LINKED}</span></p>
      <div class="abstract-collapse"><div class="card-body">We study.</div></div>`,
    claim: { authors: AUTHORS, abstract: "We study.", links: ["acl:2024.acl-long.7"] },
  },
  {
    url: "https://openaccess.thecvf.com/CVPR2024?day=all",
    html: `<dl><dt class="ptitle"><a href="/content/CVPR2024/html/Quill_Lanterns_paper.html">Lanterns</a></dt>
      <dd>${LINKED}</dd><dd><a href="x.pdf">pdf</a></dd></dl>`,
    claim: { authors: AUTHORS, venue: "CVPR", year: 2024, links: ["cvf:Quill_Lanterns"] },
  },
  {
    url: "https://huggingface.co/papers/trending",
    html: `<article><h3><a href="/papers/2502.01234">Lanterns</a></h3></article>`,
    claim: { links: ["arxiv:2502.01234"] },
  },
  {
    url: "https://scholar.google.de/scholar?q=lanterns",
    html: `<div class="gs_r gs_or"><div class="gs_or_ggsm"><a href="https://arxiv.org/pdf/2502.01234">PDF</a></div>
      <h3 class="gs_rt"><span class="gs_ctc">[HTML]</span> <a href="https://example.org/p"><b>Lanterns</b></a></h3>
      <div class="gs_a">AB Quill, T Wren…&nbsp;- Journal, 2025</div><div class="gs_rs">… study …</div></div>`,
    claim: {
      authors: ["A. B. Quill", "T. Wren"],
      venue: "Journal",
      pdf_url: "https://arxiv.org/pdf/2502.01234",
      csl: { author: [{ given: "A. B.", family: "Quill" }, {}, { literal: "others" }] },
      year: 2025,
      abstract: null,
      links: ["url:example.org/p", "arxiv:2502.01234"],
    },
  },
  {
    url: "https://scholar.google.com/scholar?q=older+markup",
    html: `<div class="gs_r"><h3>User profiles for lanterns</h3></div>
      <div class="gs_r"><div class="gs_ggs"><a href="https://arxiv.org/pdf/2502.01234">PDF</a></div>
      <div class="gs_ri"><h3 class="gs_rt"><a href="https://example.org/p">Lanterns</a></h3>
      <div class="gs_a">A Quill - Journal, 2015 - example.org</div></div></div>`,
    claim: { authors: ["A. Quill"], year: 2015, pdf_url: "https://arxiv.org/pdf/2502.01234" },
  },
])("$url lists its paper", ({ url, html, claim }) => {
  expect(claimsListedIn(html, url)).toMatchObject([{ title: "Lanterns", ...claim }]);
});

const ABSTRACTS = ["lanterns", "moors"].map(
  (topic) => `We study ${topic}.${" It is dark.".repeat(25)}`,
);

test.each([
  ["blank lines", `<pre>Papers\n\n${ABSTRACTS.join("\n \n")}\n</pre>`],
  ["wrapped lines", `<pre>${ABSTRACTS.join("\n\n").replaceAll("dark. ", "dark.\n")}</pre>`],
  ["single line breaks", `<pre>Papers\n${ABSTRACTS.join("\n")}</pre>`],
  ["paragraphs", `<h1>Papers</h1><p>${ABSTRACTS.join("</p><p>")}</p>`],
  ["break elements", ABSTRACTS.join("<br><br>")],
])("a plain page may part its abstracts by %s", (_, html) => {
  const claims = claimsListedIn(html, "https://example.org/abstracts");
  expect(claims).toMatchObject(ABSTRACTS.map((abstract) => ({ abstract, url: null, links: [] })));
});

test("an article's long paragraphs are not abstracts", () => {
  const html = `<p>${"The council met again on Tuesday. ".repeat(12)}</p>`.repeat(4);
  expect(readHtml(html, "https://example.org/news").listed).toEqual([]);
});
