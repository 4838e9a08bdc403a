import { describe, expect, it } from "vitest";
import {
  filterFor,
  isReference,
  toggleFilter,
  wordsOf,
} from "../../../../extension/src/web/search/query";

describe("clicking a facet", () => {
  it("adds its filter before the words being typed, and takes it out again", () => {
    const filtered = toggleFilter("layer prun", 'list:"Week 1"');
    expect(filtered).toBe('list:"Week 1" layer prun');
    expect(toggleFilter(filtered, 'list:"week 1"')).toBe("layer prun");
  });

  it("leaves a filter's look-alike inside a phrase alone", () => {
    expect(wordsOf('"the tag:x trick" tag:x -is:read')).toBe('"the tag:x trick"');
  });

  it("quotes a name so that it stays one filter", () => {
    expect(filterFor("author", 'Ada "Moss" Okafor')).toBe('author:"Ada  Moss  Okafor"');
  });
});

it("looks links, ids and long texts up, and only searches for typed words", () => {
  for (const text of ["arxiv.org/abs/2501.00001", "doi:10.1234/x", "word ".repeat(20)]) {
    expect(isReference(text)).toBe(true);
  }
  expect(isReference("layer pruning 2025")).toBe(false);
});
