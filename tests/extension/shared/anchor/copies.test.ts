import fc from "fast-check";
import { expect, test } from "vitest";
import { fold } from "../../../../extension/src/shared/anchor/fold";
import { matchQuote } from "../../../../extension/src/shared/anchor/match";
import { describeSpan } from "../../../../extension/src/shared/anchor/quote";
import type { Quote } from "../../../../extension/src/shared/model/rows";

const REPEATED = "Answer with one word only, and give no reason for the choice that you made.";
const FIRST = "The first group, which met in the old library, was then told this:";
const SECOND = "A week later, volunteers from the harbour school were then told this:";
const ADDED = "We thank a reader for pointing out that the weather differed between those days.";
const LAST = "Nobody was paid, although tea and biscuits were served afterwards.";
const inTable = (number: number) =>
  `Every wall was scraped clean, weighed and sprayed at dawn. The amounts are in Table ${number}.`;

/** Quotes the last place of the words, and gives the paragraph in which the quote then lands. */
function carry(words: string, before: string[], after: string[]): number | null {
  const [source, target] = [before.join("\n\n"), after.join("\n\n")];
  const start = source.lastIndexOf(words);
  const quote = describeSpan(fold(source), { start, end: start + words.length }) as Quote;
  const match = matchQuote(fold(target), quote);
  if (!match) return null;
  expect(target.slice(match.start, match.end)).toBe(words);
  return target.slice(0, match.start).split("\n\n").length - 1;
}

test.each(["Answer", "give no reason", REPEATED])("“%s” keeps to its own copy", (words) => {
  const page = [FIRST, REPEATED, SECOND, REPEATED, LAST];
  expect(carry(words, page, [FIRST, REPEATED, SECOND, ADDED, REPEATED, LAST])).toBe(4);
  expect(carry(words, page, [FIRST, SECOND, ADDED, REPEATED])).toBe(3);
  expect(carry(words, page, [FIRST, REPEATED, SECOND, LAST])).toBeNull();
  expect(carry(words, page, [REPEATED, ADDED, REPEATED])).toBeNull();
});

test("a paragraph that differs by a number does not pass for one that is gone", () => {
  const page = [FIRST, inTable(1), SECOND, inTable(2), LAST];
  expect(carry("scraped clean", page, [FIRST, inTable(1), ADDED])).toBeNull();
  expect(carry("scraped clean", page, [inTable(1), ADDED, inTable(2)])).toBe(2);
});

test("a repeated paragraph that is reworded is found between its neighbours", () => {
  const page = [FIRST, REPEATED, SECOND, REPEATED, LAST];
  const reworded = REPEATED.replace("one word", "a single word");
  expect(carry("give no reason", page, [FIRST, REPEATED, SECOND, reworded, LAST])).toBe(3);
});

test("a heading is found among new paragraphs, and not in their words", () => {
  const page = [FIRST, "Results", LAST];
  const added = "Results like these need many walls.";
  expect(carry("Results", page, [FIRST, added, "Results", ADDED, LAST])).toBe(2);
  expect(carry("Results", page, [FIRST, added, LAST])).toBeNull();
});

test("a quote that cannot be mistaken takes no words from other paragraphs", () => {
  const source = [FIRST, REPEATED, LAST].join("\n\n");
  const start = source.indexOf("Answer");
  const quote = describeSpan(fold(source), { start, end: start + REPEATED.length });
  expect(quote).toEqual({ prefix: "", exact: REPEATED, suffix: "" });
});

test("a copy is told from the others whatever is added around them", () => {
  const paragraph = fc
    .array(fc.stringMatching(/^[a-z]{4,9}$/), { minLength: 8, maxLength: 30 })
    .map((words) => words.join(" "));
  const additions = fc.array(fc.array(paragraph, { maxLength: 2 }), { minLength: 5, maxLength: 5 });
  const page = [FIRST, REPEATED, SECOND, REPEATED, LAST];
  const property = fc.property(additions, (added) => {
    const edited = page.flatMap((one, at) => [...(added[at] as string[]), one]);
    expect(carry("give no reason", page, edited)).toBe(edited.lastIndexOf(REPEATED));
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});
