import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fold } from "../../../../extension/src/shared/anchor/fold";
import { matchQuote } from "../../../../extension/src/shared/anchor/match";
import { ReferenceList } from "../../../../extension/src/shared/citations";
import { overBudget } from "../../../../extension/src/web/files/offline-copies";
import { citationsOf } from "../../../../extension/src/web/reader/text/citations";
import { findText } from "../../../../extension/src/web/reader/text/find";
import { headingsOf } from "../../../../extension/src/web/reader/text/headings";
import { PdfText } from "../../../../extension/src/web/reader/text/pdf-text";
import { locateQuote, quoteOf, wholeWords } from "../../../../extension/src/web/reader/text/quotes";
import { rectsOf } from "../../../../extension/src/web/reader/text/rects";

type Drawn = [x: number, y: number, text: string, size?: number];

/** Every letter is half as wide as its size. */
const measure = (text) => text.length / 2;

function pdfOf(...pages: Drawn[][]): PdfText {
  const item = ([x, y, text, size = 10]: Drawn, index: number) => {
    const look = { size, font: "roman", family: "monospace" };
    return { text, index, x, y, angle: 0, width: size * measure(text), ...look };
  };
  return new PdfText(pages.map((drawn, at) => ({ page: at + 1, items: drawn.map(item) })));
}

const column = (lines: string[], y = 700, x = 72) =>
  lines.map((text, row): Drawn => [x, y - 12 * row, text]);

function painted(pdf: PdfText, exact: string, prefix = "", suffix = "") {
  const spans = locateQuote(pdf, { exact, prefix, suffix });
  return spans.map(({ start, end }) => pdf.text.slice(start, end));
}

describe("a quote from another version", () => {
  it("is found across a line-end hyphen and a ligature, and painted on both lines", () => {
    const pdf = pdfOf(column(["The tide is the most efﬁcient trans-", "porter of small pebbles."]));
    const [span] = locateQuote(pdf, { exact: "efficient transporter", prefix: "", suffix: "" });
    expect(quoteOf(pdf, span)?.exact).toBe("efficient transporter");
    expect(rectsOf(pdf, span, measure).map(({ box }) => [box[0], box[2]])).toEqual([
      [72 + 5 * 21, 72 + 5 * 36],
      [72, 72 + 5 * 6],
    ]);
  });

  it("is found across columns that were drawn row by row", () => {
    const left = ["one", "two", "three", "four", "five"].map(
      (n) => `the left side has its row ${n}`,
    );
    const right = ["six", "seven", "eight", "nine", "ten"].map(
      (n) => `and the right one row ${n} too`,
    );
    const rows = column(left).flatMap((drawn, at) => [drawn, column(right, 700, 260)[at]]);
    expect(painted(pdfOf(rows), "its row five and the right one row six")).toHaveLength(1);
  });

  it("skips a footnote, a page number and a running head at a page break", () => {
    const head: Drawn = [72, 760, "Counting Pebbles on Windy Beaches"];
    const filler = column(Array(12).fill("Waves come in and go out again all day long."));
    const pdf = pdfOf(
      [
        head,
        ...filler,
        [72, 120, "Wind moves the small ones further"],
        [72, 90, "1. See the tables.", 8],
        [300, 40, "1"],
      ],
      [head, ...column(["than the tide ever does.", "So we count them."]), [300, 40, "2"]],
    );
    const [span] = locateQuote(pdf, {
      exact: "ones further than the tide",
      prefix: "",
      suffix: "",
    });
    expect(rectsOf(pdf, span, measure).map(({ page }) => page)).toEqual([1, 2]);
  });

  it("goes around a figure's caption", () => {
    const pdf = pdfOf(column(["We were surprised to find that the wind moves"], 100), [
      [72, 700, "Figure 2: A heap of stones, seen from the cliff above it."],
      ...column(["the small ones further than the tide does."], 600),
    ]);
    expect(painted(pdf, "the wind moves the small ones further")).toEqual([
      "the wind moves ",
      "the small ones further",
    ]);
  });

  it("is not painted where it is absent, or where it could be in two places", () => {
    const pdf = pdfOf(
      column(["Rain rolls the large stones downhill.", "Snow rolls the large stones too."]),
    );
    expect(painted(pdf, "Wind lifts the smallest grains")).toEqual([]);
    expect(painted(pdf, "the large stones")).toEqual([]);
    expect(painted(pdf, "the large stones", "Snow rolls ", " too")).toEqual(["the large stones"]);
  });

  it("is found however its text is broken into lines and pages", () => {
    const word = fc.stringMatching(/^[a-z]{4,9}$/);
    const words = fc.uniqueArray(word, { minLength: 40, maxLength: 80 });
    const layout = (text: string, width: number, rows: number) => {
      const lines = (text.match(new RegExp(`.{1,${width}}`, "g")) as string[]).map(
        (line, at, all) =>
          /\w$/.test(line) && /^\w/.test(all[at + 1] ?? "") ? `${line.trim()}-` : line.trim(),
      );
      const pages = [];
      while (lines.length) pages.push(column(lines.splice(0, rows)));
      return pdfOf(...pages);
    };
    const size = (min: number, max: number) => fc.integer({ min, max });
    fc.assert(
      fc.property(
        words,
        size(25, 70),
        size(3, 9),
        size(0, 30),
        size(1, 9),
        (all, width, rows, first, length) => {
          const exact = all.slice(first, first + length).join(" ");
          const [prefix, suffix] = [all.slice(0, first), all.slice(first + length)].map((part) =>
            part.join(" "),
          );
          const found = painted(
            layout(all.join(" "), width, rows),
            exact,
            prefix.slice(-30),
            suffix.slice(0, 30),
          );
          expect(found.join("").replace(/\W/g, "")).toBe(exact.replace(/\W/g, ""));
        },
      ),
      { seed: 16, numRuns: 150 },
    );
  });
});

it("paints a word by the widths of the PDF's own font, unless they cannot be true", () => {
  const item = { text: "mill in town", index: 0, x: 72, y: 700, angle: 0, width: 50, size: 10 };
  const pdf = new PdfText([{ page: 1, items: [{ ...item, font: "own", family: "serif" }] }]);
  const edges = (widths: Record<string, number>, others: number) => {
    const inOwnFont = (text, family) =>
      family.startsWith('"own"')
        ? [...text].reduce((sum, letter) => sum + (widths[letter] ?? others), 0)
        : 0.4 * text.length;
    const [{ box }] = rectsOf(pdf, { start: 5, end: 7 }, inOwnFont);
    return [box[0], box[2]];
  };
  // The letters take 42 of the 50 points, so each of the two spaces takes 4.
  expect(edges({ m: 0.8, i: 0.2, l: 0.2, w: 0.6, " ": 0.25 }, 0.5)).toEqual([90, 97]);
  expect(edges({}, 0)).toEqual([93, 101]);
});

it.each(["We", "ten"])("finds a PDF's short quote “%s” at an end of the abstract", (word) => {
  const lines = ["We count the pebbles on the beaches in a storm,", "and then lose all but ten."];
  const head = ["Ada Author, University of Shingle", "Abstract"];
  const pdf = pdfOf(column([...head, ...lines, "Keywords: pebbles, wind, tides and counting"]));
  const [start, abstract] = [pdf.text.indexOf(word), lines.join(" ")];
  const quote = quoteOf(pdf, { start, end: start + word.length });
  expect(matchQuote(fold(abstract), quote)?.start).toBe(abstract.indexOf(word));
});

it("keeps a highlight over a root sign on its own line", () => {
  const pdf = pdfOf([
    [72, 700, "a gap of"],
    [114, 708.5, "√"],
    [119, 700, "T or more"],
  ]);
  const rects = rectsOf(pdf, { start: 0, end: pdf.text.length }, measure);
  expect(rects.map(({ box }) => box)).toEqual([[72, 697.4, 164, 708.4]]);
});

it("takes half of a short word as meant, and one letter of a longer one as a slip", () => {
  const pdf = pdfOf(column(["Stones lie in the sand of beaches"]));
  const meant = (dragged: string) => {
    const at = pdf.text.indexOf(dragged);
    const { start, end } = wholeWords(pdf, { start: at, end: at + dragged.length });
    return pdf.text.slice(start, end);
  };
  expect(meant("n the sand o")).toBe("in the sand of");
  expect(meant("s lie in t")).toBe("lie in");
});

it("keeps the hyphen of a compound that ends a line", () => {
  const pdf = pdfOf(column(["A well-known beach is a well-", "known place for a pic-", "nic."]));
  expect(pdf.text.trim()).toBe("A well-known beach is a well-known place for a picnic.");
});

it("finds words whatever their case, accents and hyphens, but not across other words", () => {
  const pdf = pdfOf(column(["M¨uller split the atom with HEAT and re-", "heating."]));
  const found = (query: string) =>
    findText(pdf, query).map(({ start, end }) => pdf.text.slice(start, end));
  expect(found("müller")).toEqual(["M¨uller"]);
  expect(found("heat")).toEqual(["HEAT", "heat"]);
});

it("finds numbered, raised and author-year citations", () => {
  const entries = [
    "A. Okafor and B. Müller. Moss. 2019.",
    "C. Wei, D. Nouri, and E. Marsh. Kites. 2021.",
  ];
  const numbered = new ReferenceList(entries.map((text, at) => ({ text, label: `${at + 1}` })));
  const named = new ReferenceList(entries.map((text) => ({ text })));
  const cited = (list: ReferenceList, ...drawn: Drawn[]) =>
    citationsOf(pdfOf(drawn), list).map(({ entries }) => entries);
  expect(cited(numbered, [72, 700, "As shown [2] on [0, 1] and [1]."])).toEqual([[1], [0]]);
  expect(cited(numbered, [72, 700, "on stones"], [117, 704, "1,2", 7])).toEqual([[0, 1]]);
  expect(
    cited(named, ...column(["See Wei et al. (2021) and (Okafor and M¨ul-", "ler, 2019)."])),
  ).toEqual([[1], [0]]);
});

it("takes headings for an outline, and not list items or table rows", () => {
  const prose = Array(6).fill("Waves come in and go out again all day long.");
  const pdf = pdfOf(
    [
      [72, 740, "1 Introduction", 12],
      ...column([...prose, "2. Count the stones"]),
      [72, 500, "1.1 Beaches", 11],
    ],
    [
      [72, 740, "7 Granite 12 40", 12],
      [72, 720, "2 Method", 12],
      ...column(prose),
      [72, 500, "References", 12],
    ],
  );
  expect(headingsOf(pdf).map(({ title, depth, page }) => [title, depth, page])).toEqual([
    ["1 Introduction", 0, 1],
    ["1.1 Beaches", 1, 1],
    ["2 Method", 0, 2],
    ["References", 0, 2],
  ]);
});

it("drops the offline copies that were opened longest ago", () => {
  const uses = [3, 1, 2].map((at) => ({ sha256: `opened ${at}`, size: 40, at }));
  expect(overBudget(uses, 100)).toEqual(["opened 1"]);
});
