import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findCitations, ReferenceList } from "../../../../extension/src/shared/citations";

const SEEDED = { seed: 17, numRuns: 200 };
const listOf = (...texts: string[]) => new ReferenceList(texts.map((text) => ({ text })));
const cited = (list: ReferenceList, text: string) =>
  list.citationsIn(text).map(({ start, end, entry }) => `${text.slice(start, end)}=${entry}`);

describe("labels", () => {
  const list = listOf(...Array.from({ length: 10 }, (_, at) => `[${at + 1}] A. Okafor. Tides.`));

  test.each([
    ["as in [2].", ["2=1"]],
    ["[3, 7–9]", ["3=2", "7–9=6", "7–9=7", "7–9=8"]],
    ["[1]–[3]", ["[1]–[3]=0", "[1]–[3]=1", "[1]–[3]=2"]],
    ["TideNet[4][5]", ["4=3", "5=4"]],
    ["[see 2, pp. 3, 5; 7]", ["2=1", "7=6"]],
    ["[2, Theorem 3]", ["2=1"]],
    ["in [0, 1] or [1, 500], t ∈ [1, 2], x[3], [1.5, 2], [9–7], [11]", []],
  ])("%s", (text, expected) => expect(cited(list, text)).toEqual(expected));

  test("letters, and a label given apart", () => {
    const alpha = new ReferenceList([{ text: "Tides", label: "[OLW+20]" }, { text: "[Lin19a] X" }]);
    expect(cited(alpha, "[OLW+ 20, Lin19a]")).toEqual(["OLW+ 20=0", "Lin19a=1"]);
  });

  test("a number names nothing in a list without numbers, or with it twice", () => {
    expect(cited(listOf("Okafor, A. Tides. 2020."), "[1]")).toEqual([]);
    expect(cited(listOf("1. Tides", "1. Waves"), "[1]")).toEqual([]);
  });

  test("a selection may lack its brackets", () => {
    expect(list.entriesOfNumbers("3,7-8")).toEqual([2, 6, 7]);
    expect(list.entriesOfNumbers("3 tides")).toEqual([]);
  });
});

describe("authors and years", () => {
  const list = listOf(
    "Tidelab. The harbour model card, 2024. URL https://example.org/2023/card.",
    "Ada Okafor, Bo Lind, and Cy Wu. Tides. In Proc. Sea 2019, pages 1995–2003, 2020a.",
    "Ada Okafor, Di Roy, et al. Waves. arXiv:2001.01234, 2020b.",
    "Ada Okafor and Bo Lind. Foam. 2020.",
    "Bo Lind. Salt. 2020.",
    "Eva van der Sch¨on and Jo Van Roy. Kelp. 2018.",
    "Ada Okafor, B. Lind, and Cy Wu. Sand. 2021.",
  );

  test.each([
    ["(Tidelab, 2024)", ["Tidelab, 2024=0"]],
    ["Following Okafor et al. (2020a), we", ["Okafor et al. (2020a=1"]],
    [
      "(Okafor et al., 2020a,b; 2021; Lind 2020)",
      ["Okafor et al., 2020a=1", "b=2", "2021=6", "Lind 2020=4"],
    ],
    ["However, Okafor & Lind [2020]", ["Okafor & Lind [2020=3"]],
    ["(van der Schön and Van Roy, 2018)", ["van der Schön and Van Roy, 2018=5"]],
    ["Oka-\nfor et al.’s (2021)", ["Oka-\nfor et al.’s (2021=6"]],
    ["(Wu and Lind, 2020), Okafor (2020), (Okafor et al., 2019), in May 2020, Tidelab 2023", []],
  ])("%s", (text, expected) => expect(cited(list, text)).toEqual(expected));

  test("a label of names and year is believed over the text", () => {
    const labelled = new ReferenceList([{ label: "Wu et al. (2020b)", text: "Cy Wu. X. 2020." }]);
    expect(cited(labelled, "(Wu et al., 2020b)")).toEqual(["Wu et al., 2020b=0"]);
  });
});

describe("any list in any style", () => {
  type Work = { families: string[]; year: number };
  const joined = (names: string[], and: string) =>
    names.length > 1 ? `${names.slice(0, -1).join(", ")}${and}${names.at(-1)}` : names.join("");
  const STYLES: ((work: Work) => string)[] = [
    (w) =>
      `${joined(
        w.families.map((f) => `Ada B. ${f}`),
        " and ",
      )}. On Tides. Sea, ${w.year}.`,
    (w) =>
      `${joined(
        w.families.map((f) => `${f}, A.-B.`),
        ", and ",
      )} Tides, Foam. ${w.year}.`,
    (w) =>
      `${joined(
        w.families.map((f) => `${f}, A. B.`),
        ", & ",
      )} (${w.year}). Tides of 1999.`,
    (w) =>
      `${joined(
        w.families.map((f) => `Ada ${f}`),
        ", and ",
      )}. ${w.year}. Tides of 1999.`,
    (w) => `${w.families.map((f) => `${f} AB`).join(", ")}. Tides. Sea. ${w.year};3:1990-9.`,
    (w) =>
      `${joined(
        w.families.map((f) => `A. ${f}`),
        " and ",
      )}, “Tides,” Sea, ${w.year}.`,
  ];
  const names = ({ families }: Work) =>
    families.length > 2 ? `${families[0]} et al.` : families.join(" and ");
  const work = fc.record({
    families: fc.array(fc.constantFrom("Wu", "Núñez", "O'Hara", "de Wit", "Lind-Roy", "McKay"), {
      minLength: 1,
      maxLength: 4,
    }),
    year: fc.integer({ min: 2019, max: 2021 }),
  });

  test("a citation names its entry, unless another is cited alike", () => {
    const works = fc.array(work, { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(works, fc.constantFrom(...STYLES), fc.boolean(), (all, style, inBrackets) => {
        const list = listOf(...all.map(style));
        const written = all.map((one) =>
          inBrackets ? `Known (${names(one)}, ${one.year}).` : `As ${names(one)} (${one.year}) say`,
        );
        for (const [at, text] of written.entries()) {
          const alone = written.indexOf(text) === written.lastIndexOf(text);
          expect(list.citationsIn(text).map(({ entry }) => entry)).toEqual(alone ? [at] : []);
        }
      }),
      SEEDED,
    );
  });

  test("spans lie within any text, in order", () => {
    const pieces = ["[", "]", "(", ")", "2", "2020", "a", ", ", "–", "Wu", " and ", " et al.", " "];
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: "max" }),
        (text) => {
          let last = 0;
          for (const { start, end } of findCitations(text)) {
            expect(last <= start && start < end && end <= text.length).toBe(true);
            last = start;
          }
        },
      ),
      SEEDED,
    );
  });
});
