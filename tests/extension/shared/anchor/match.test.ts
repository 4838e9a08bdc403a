import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fold } from "../../../../extension/src/shared/anchor/fold";
import { matchQuote } from "../../../../extension/src/shared/anchor/match";
import { describeSpan } from "../../../../extension/src/shared/anchor/quote";

/** The quote for the part of a text between « and ». */
function quoteIn(marked: string) {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  return describeSpan(fold(marked.replace(/[«»]/g, "")), span);
}

/** The target with « and » around the place where the marked quote lands, or null. */
function carry(marked: string, target: string) {
  const quote = quoteIn(marked);
  const match = quote && matchQuote(fold(target), quote);
  if (!match) return null;
  return `${target.slice(0, match.start)}«${target.slice(match.start, match.end)}»${target.slice(match.end)}`;
}

function expectCarried(source: string, target: string) {
  expect(carry(source, target.replace(/[«»]/g, ""))).toBe(target);
}

describe("a quote crosses markup", () => {
  test.each([
    ["a «**bold** and \\emph{stressed}» claim", "a «bold and stressed» claim"],
    ["it is «3× faster---by 40\\%» at least", "it is «3$\\times$ faster—by 40%» at least"],
    ["a rate of «\\exp(-\\Theta(\\eta t))» holds", "a rate of «exp(-$\\Theta$($\\eta$t))» holds"],
    ['the «eﬃcient na\\"ive esti-\nmator» wins', "the «efficient naïve estimator» wins"],
    ["a sum «$x^{2}_i$» of squares", "a sum «\\(x_{i}^2\\)» of squares"],
    ["about «$5%$» of it", "about «$5$» of it"],
    ["see «[our code](https://example.org/code)» now", "see «our code» now"],
    ["processes «(MDPs).» We", "processes «(MDPs).» We"],
    ["我们提出«一种新的方法»来解决", "摘要：我们提出«一种新的方法»来解决"],
    ["a group «$\\ltimes$» acts", "a group «$⋉$» acts"],
  ])("%j", expectCarried);
});

describe("a formula is one unit", () => {
  test("a selection that ends inside one takes all of it", () => {
    expect(quoteIn("needs «only $O(\\sq»rt{n})$ steps")?.exact).toBe("only $O(\\sqrt{n})$");
  });

  test("a quote that lands inside one paints all of it", () => {
    expectCarried(
      "we call it «Skip» GPT from now on",
      "we call it «$\\texttt{SkipGPT}$» from now on",
    );
  });

  test("the words between two prices are no formula", () => {
    expect(quoteIn("from $5 «down» to $3 a day")?.exact).toBe("down");
    expect(quoteIn("US$ 5 «buys» all of $n$ runs")?.exact).toBe("buys");
  });

  test("spaces inside its dollar signs do not unpair them", () => {
    expect(quoteIn("for $ s $ and $ t $. It «holds» for $n$ too")?.exact).toBe("holds");
  });

  test("a context never stops inside one", () => {
    const formula = `$${"a+b".repeat(30)}$`;
    expect(quoteIn(`so ${formula} «holds» for ${formula} too`)).toMatchObject({
      prefix: `${formula} `,
      suffix: ` for ${formula}`,
    });
  });
});

const BEFORE = "Gradients are visible only near the current point.";
const AFTER = "Twelve benchmarks bear the analysis out in full.";
const framed = (sentence: string) => `${BEFORE} ${sentence} ${AFTER}`;

describe("a quote survives rewording", () => {
  test.each([
    ["We «optimise» the walk.", "We «optimize» the walk."],
    [
      "It «carries a small ball of known gradients» along.",
      "It «carries a tiny ball of known gradients» along.",
    ],
    [
      "It «widens the ball whenever progress stalls badly».",
      "It «widens the ball whenever progress stalls».",
    ],
    [
      "It «widens the ball of known gradients when it» stalls.",
      "It «widens the ball of known gradients when at last it» stalls.",
    ],
    [
      "It «widens the ball» at need.",
      "A new sentence comes first. Then it «widens the ball» at need.",
    ],
  ])("%j", (source, target) => expectCarried(framed(source), framed(target)));
});

describe("a quote that is gone is not painted", () => {
  test.each([
    ["its opposite", "The error «increases» with depth.", "The error decreases with depth."],
    ["unrelated words in its place", "«It widens the ball at need.»", "Noise does it little harm."],
  ])("on %s", (_, source, target) => {
    expect(carry(framed(source), framed(target))).toBeNull();
  });

  test("on the same words elsewhere", () => {
    const aside = "Nobody expects much of random search, though it is stubborn.";
    const source = `${framed("It beats «random search» with ease.")} ${aside}`;
    expect(carry(source, `${framed("")} ${aside}`)).toBeNull();
  });

  test("on its twin in a parallel sentence", () => {
    const first =
      "For the merged parametrization, we show that «training» has two fixed points and stops.";
    const second = "For the separate parametrization, we show that training has many fixed points.";
    expect(
      carry(
        framed(`${first} Noise changes none of this, and nor does the step size. ${second}`),
        `Nothing else is left of it. ${second}`,
      ),
    ).toBeNull();
  });

  test("on the next sentence's first word", () => {
    const next = "We report timings for all of the benchmarks.";
    expect(
      carry(
        `${BEFORE} «We» widen the ball whenever the walk has stalled for long. ${next}`,
        `${BEFORE} ${next}`,
      ),
    ).toBeNull();
  });

  test("by a guess between two places", () => {
    const bare = (exact: string) =>
      matchQuote(fold("a start, one ball, and one ball more"), { exact, prefix: "", suffix: "" });
    expect(bare("one ball")).toBeNull();
    expect(bare("art")).toBeNull();
    expect(bare("...")).toBeNull();
    expect(bare("ball more")).toMatchObject({ start: 27, end: 36 });
  });
});

test("a repeated passage is told apart by a longer context", () => {
  const refrain =
    "and the lantern swings from side to side as the walker goes down the hill in the dark of the night";
  const text = `First ${refrain}. Then ${refrain.replace("walker", "«walker»")}.`;
  expectCarried(text, text);
});

test("a selection of punctuation alone is no quote", () => {
  expect(quoteIn("one«, — »two")).toBeNull();
});

describe("for any text", () => {
  const SETTINGS = { seed: 4, numRuns: 200 };
  const word = fc.stringMatching(/^[a-z]{3,9}$/);
  const words = fc.uniqueArray(word, { minLength: 20, maxLength: 60 });
  const dress = fc.constantFrom("*_*", "**_**", "\\emph{_}", "$\\mathrm{_}$", "_,", "_\n");

  test("a span of words lands on the same words in any markup", () => {
    const dresses = fc.array(dress, { minLength: 60, maxLength: 60 });
    const property = fc.property(
      words,
      dresses,
      fc.nat(),
      fc.nat(9),
      (plain, dressed, from, more) => {
        const first = from % plain.length;
        const last = Math.min(first + more, plain.length - 1);
        const source = plain.map(
          (one, at) => `${at === first ? "«" : ""}${one}${at === last ? "»" : ""}`,
        );
        const target = plain.map((one, at) => dressed[at].replace("_", one)).join(" ");
        const landed = carry(source.join(" "), target)?.match(/«(.*)»/s)?.[1] ?? "";
        expect(landed.match(/(?<![\\a-z])[a-z]+/g)).toEqual(plain.slice(first, last + 1));
      },
    );
    fc.assert(property, SETTINGS);
  });

  test("offsets stay in order and within the text, whatever the characters", () => {
    const noise = fc.string({ unit: fc.constantFrom(..."ab1 $\\{}%^_([é𝒪×\n"), maxLength: 60 });
    const property = fc.property(noise, fc.nat(60), fc.nat(60), (text, start, length) => {
      const page = fold(text);
      const quote = describeSpan(page, { start, end: Math.min(text.length, start + length + 1) });
      const match = quote && matchQuote(page, quote);
      if (match) expect(match.start < match.end && match.end <= text.length).toBe(true);
      expect(page.starts).toEqual(page.starts.toSorted((one, other) => one - other));
    });
    fc.assert(property, SETTINGS);
  });
});
