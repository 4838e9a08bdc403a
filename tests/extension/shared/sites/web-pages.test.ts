import { expect, test } from "vitest";
import { readFixture, readHtml } from "./pages";

const claimOf = (html: string) => readHtml(html, "https://www.lab.example/post").paper?.claim;
const linked = (data: object) =>
  `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

test("a blog post is a web page, with its title, author, site and date", () => {
  const { paper } = readFixture("blog-post", "https://lab.example/moss?utm_source=feed#top");
  expect(paper?.probe).toEqual({ identifiers: ["url:lab.example/moss"] });
  expect(paper?.claim).toMatchObject({
    title: "What we learnt from a year of moss",
    authors: ["Bo Fell"],
    venue: "Fell Lab",
    year: 2025,
    url: "https://lab.example/moss",
    csl: { type: "webpage", issued: { raw: "2025-03-14" } },
  });
});

test("JSON-LD gives a news story's authors and date", () => {
  const story = { "@type": "NewsArticle", headline: "Moss wins", datePublished: "2023-01-02" };
  const html = `<title>Moss wins - Daily</title>${linked({ ...story, author: [{ name: "Una Reed" }] })}`;
  expect(claimOf(html)).toMatchObject({ title: "Moss wins", authors: ["Una Reed"], year: 2023 });
});

test("a page that says nothing of itself is saved under its address", () => {
  const bare = { title: "www.lab.example/post", authors: [], venue: "lab.example", year: null };
  expect(claimOf("<p>Hello</p>")).toMatchObject(bare);
});

test("a tag left over from another page of the site does not give the title", () => {
  const html = '<title>Ferns</title><meta property="og:title" content="Moss"><h1>Ferns</h1>';
  expect(claimOf(html)?.title).toBe("Ferns");
});

test.each([
  '<meta property="og:type" content="article">',
  '<meta name="author" content="Bo Fell">',
  "<h2>References</h2><ol><li>Ada Quill. Lanterns. 2021.</li></ol>",
])("a report that announces results is no list of abstracts, given %s", (sign) => {
  const paragraphs = `<p>We show that moss grows.${" It is slow.".repeat(25)}</p>`.repeat(3);
  expect(claimOf(`<title>Report</title>${paragraphs}${sign}`)?.csl?.type).toBe("webpage");
});
