import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolve } from "../../../../extension/src/web/lists/lookup";
import { splitReferences } from "../../../../extension/src/web/lists/references";

const BIBTEX = "@article{moss,\n  title = {{Moss} on Stones},\n\n  author = {Ada Okafor}\n}";
const texts = (pasted: string) => splitReferences(pasted).references.map(({ text }) => text);
const flat = (text: string) => texts(text).map((one) => one.replace(/\s+/g, " "));

describe("splitting a pasted block", () => {
  it("takes titles one a line", () => {
    expect(flat("Moss on Stones\nTides in Teacups\n\nLichen Maps")).toEqual([
      "Moss on Stones",
      "Tides in Teacups",
      "Lichen Maps",
    ]);
  });

  it("takes searches typed in lower case one a line", () => {
    expect(flat("Moss on Stones\ntides teacups")).toEqual(["Moss on Stones", "tides teacups"]);
  });

  it("takes several links or ids from one line", () => {
    expect(flat("2501.00001, arXiv:2501.00002; https://example.org/a,b 10.1234/x")).toEqual([
      "2501.00001",
      "arXiv:2501.00002",
      "https://example.org/a,b",
      "10.1234/x",
    ]);
  });

  it("keeps a BibTeX entry whole, and drops macros and comments", () => {
    const text = `% from my thesis\n@string{x = "y"}\n${BIBTEX}\nTides in Teacups`;
    expect(texts(text)).toEqual([BIBTEX, "Tides in Teacups"]);
  });

  it("does not let an unclosed entry swallow the next", () => {
    expect(texts(`@misc{open,\n title = {Oh\n${BIBTEX}`)[1]).toBe(BIBTEX);
  });

  it("does not let an unclosed entry swallow the titles and links under it", () => {
    const entry = "@misc{open,\n title = {Oh},\nyear = 2020";
    const after = ["Moss on Stones", "10.1000/tides"];
    expect(texts([entry, ...after].join("\n"))).toEqual([entry, ...after]);
  });

  it("joins the wrapped lines of numbered citations", () => {
    const text = "[1] A. Okafor. Moss on\nStones. 2024.\n[2] B. Lind. Tides.\nJ. Tea, 2021.";
    expect(flat(text)).toEqual([
      "A. Okafor. Moss on Stones. 2024.",
      "B. Lind. Tides. J. Tea, 2021.",
    ]);
  });

  it("does not let a numbered citation swallow the links and titles under it", () => {
    const text = "[1] Okafor. Moss. 2024\nhttps://example.org/a\n2501.00001\nLichen Maps";
    expect(flat(text)).toEqual([
      "Okafor. Moss. 2024",
      "https://example.org/a",
      "2501.00001",
      "Lichen Maps",
    ]);
  });

  it("leaves a numbered citation the link that its own words lead to", () => {
    const text = "[1] Moss. URL\nhttps://example.org/a\n[2] Tides.\narXiv:2501.00001, 2025.";
    expect(flat(text)).toEqual([
      "Moss. URL https://example.org/a",
      "Tides. arXiv:2501.00001, 2025.",
    ]);
  });

  it("joins the wrapped lines of citations that have no numbers", () => {
    const text =
      "Okafor, A. and\nLind, B. Moss on Stones.\nIn Proc. Rocks, 2024.\nLind, B. Tides. 2021.";
    expect(flat(text)).toEqual([
      "Okafor, A. and Lind, B. Moss on Stones. In Proc. Rocks, 2024.",
      "Lind, B. Tides. 2021.",
    ]);
  });

  it("strips bullets and task boxes, and drops repeats", () => {
    expect(flat("To read:\n- [x] Moss\n* Tides\n• Moss")).toEqual(["To read:", "Moss", "Tides"]);
  });

  it("gives the same for any line ending, indent or byte-order mark, and loses no word", () => {
    const line = fc.stringMatching(/^[A-Za-z]{3,8}( [A-Za-z]{2,8}| 20[0-2][0-9]){0,5}[.,]?$/);
    const property = fc.property(fc.array(fc.oneof(line, fc.constant(""))), (lines) => {
      const clean = texts(lines.join("\n"));
      expect(texts(`\uFEFF${lines.map((one) => ` ${one}\t`).join("\r\n")}`)).toEqual(clean);
      for (const one of lines) expect(clean.join("\n")).toContain(one);
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  it("does not let a title that reads like authors swallow those under it", () => {
    const titles = ["Wet Rocks, Dry Roofs, and Moss", "Tides in Teacups", "Lichen Maps"];
    expect(flat(titles.join("\n"))).toEqual(titles);
  });

  it("finds every link on a line, whatever stands between them", () => {
    const [a, b] = ["https://example.org/a_(1)", "https://example.org/b"];
    expect(flat(`${a} and ${b}.`)).toEqual([a, b]);
    expect(flat(`see <${a}>, (${b})`)).toEqual([a, b]);
    expect(flat(`Moss ${b} beats 2501.00001`)).toEqual(["Moss beats", b, "2501.00001"]);
  });

  it("says why it leaves out comments, macros and repeats", () => {
    const { ignored } = splitReferences(`% mine\n@string{x = "y"}\n${BIBTEX}\nMoss\nMoss`);
    expect(ignored.map(({ text }) => text)).toEqual(["% mine", '@string{x = "y"}', "Moss"]);
    expect(flat("% of Moss That Is Green")).toEqual(["% of Moss That Is Green"]);
  });

  it("gives one reference for each title, citation, link and entry, in any mixture", () => {
    const forms = [
      (n) => [`Moss on Stones: Part ${n}`],
      (n) => [`Sand, Salt, and Silt in Dune ${n}`],
      (n) => [`Wet Rocks and Dry Roofs ${n}`],
      (n) => [`do tides ${n} matter?`],
      (n) => [`Okafor, A. and Lind, B. Lichen ${n}. In Proc. Rocks, 2024.`],
      (n) => [`A. Okafor, B. Lind. Kites ${n} that\nFold. In Proc.\nRocks, 2021`],
      (n) => [`Okafor, A. (2019). Snails ${n}. Journal of Slime, 3(2), 1-9.`],
      (n) => [`https://example.org/${n}`],
      (n) => [`2501.1${n}`, `10.1234/x${n}`],
      (n) => [`@misc{k${n}, title = {Moss}}`],
    ];
    const item = fc.tuple(fc.constantFrom(...forms), fc.constantFrom("\n", "\n\n", "\r\n"));
    const property = fc.property(fc.array(item), (items) => {
      const made = items.map(([form], at) => form(3000 + at));
      const pasted = made.map((parts, at) => parts.join(" and ") + items[at][1]).join("");
      expect(texts(pasted)).toEqual(made.flat());
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });

  it("keeps every word of any text in a reference, or reports it", () => {
    const noise = "\n|\n\n| |. |, |%|@misc{|@string(|}|)|[1] |- |2024| https://x.org/|A. ".split(
      "|",
    );
    const property = fc.property(fc.array(fc.constantFrom(...noise), { size: "large" }), (gaps) => {
      const { references, ignored } = splitReferences(
        gaps.map((gap, at) => `${gap}w${at}x`).join(""),
      );
      const shown = [...references, ...ignored].map(({ text }) => text).join(" ");
      expect(gaps.map((_, at) => `w${at}x`).filter((word) => !shown.includes(word))).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });
});

it("finds the second paper in lines that were joined by mistake", async () => {
  const known = ["Tides Revisited", "Deep Moss"].map((title) => ({ id: title, title }));
  const matchFor = (text) => known.find(({ title }) => text.includes(title)) ?? null;
  const request = async (_, __, { texts }) => ({
    results: texts.map((text) => ({ match: matchFor(text) })),
  });
  const { references } = splitReferences("Deep Moss.\nLind, B. Tides Revisited. 2021.");
  expect(references).toHaveLength(1);

  const resolved = await resolve({ request }, references, () => {});

  expect(resolved.map(({ match }) => match)).toEqual(known);
});
