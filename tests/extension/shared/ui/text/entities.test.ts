// @vitest-environment jsdom

import { expect, test } from "vitest";
import { decodeHTMLStrict } from "../../../../../extension/src/shared/ui/text/entities";

test.each([
  ["&alpha;", "α"],
  ["&lt;", "<"],
  ["&Tab;", "\t"],
  ["&semi;", ";"],
  ["&notit;", "&notit;"],
  ["&unknown;", "&unknown;"],
])("%s reads as %j", (entity, text) => {
  expect(decodeHTMLStrict(entity)).toBe(text);
});
