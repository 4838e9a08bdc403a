import { expect, test } from "vitest";
import { fold } from "../../../../extension/src/shared/anchor/fold";
import { matchQuote } from "../../../../extension/src/shared/anchor/match";
import { describeSpan } from "../../../../extension/src/shared/anchor/quote";
import type { Quote } from "../../../../extension/src/shared/model/rows";

const REPEATED = "Answer with one word only, and give no reason for the choice that you made.";
const FIRST = "The first group, which met in the old library, was then told this:";
const SECOND = "A week later, volunteers from the harbour school were then told this:";
const ADDED = "We thank a reader for pointing out that the weather differed between those days.";

test.each(["Answer", "give no reason", REPEATED])(
  "“%s” stays on its own copy of a paragraph when another comes before it",
  (words) => {
    const before = [FIRST, REPEATED, SECOND, REPEATED].join("\n\n");
    const start = before.lastIndexOf(words);
    const quote = describeSpan(fold(before), { start, end: start + words.length }) as Quote;
    const after = [FIRST, REPEATED, SECOND, ADDED, REPEATED].join("\n\n");
    expect(matchQuote(fold(after), quote)?.start).toBe(after.lastIndexOf(words));
  },
);
