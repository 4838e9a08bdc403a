// @vitest-environment jsdom

import { h } from "preact";
import { expect, test } from "vitest";
import { PaperByline } from "../../../../../extension/src/shared/ui/paper/PaperByline";
import { show } from "../../../support/render";

const paper = { authors: ["Ann", "Ben", "Cai", "Dev", "Eve", "Fay"], venue: null, year: null };

function byline(matched?: string, full = false) {
  const marks = paper.authors.map((name) => (name === matched ? [[0, 3]] : []));
  return show(null, h(PaperByline, { paper, marks, full })).textContent;
}

test("a matched author comes straight after the first, where no cut can hide them", () => {
  expect(byline()).toBe("Ann, Ben, Cai +3");
  expect(byline("Ben")).toBe("Ann, Ben, Cai +3");
  expect(byline("Eve")).toBe("Ann, Eve +4");
  expect(byline("Eve", true)).toBe(paper.authors.join(", "));
});
