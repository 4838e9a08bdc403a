import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  filterFor,
  isReference,
  toggleFilter,
  wordsOf,
} from "../../../../extension/src/web/search/query";
import { boundsOf, scopeOf } from "../../../../extension/src/web/triage/progress";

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

describe("shares of a triage", () => {
  it("cover every paper once, and differ in size by one at most", () => {
    const property = fc.property(fc.nat(5000), fc.integer({ min: 1, max: 50 }), (total, parts) => {
      let next = 0;
      for (let part = 1; part <= parts; part++) {
        const [first, end] = boundsOf({ q: "", part, parts }, total);
        expect(first).toBe(next);
        expect(Math.abs(end - first - total / parts)).toBeLessThan(1);
        next = end;
      }
      expect(next).toBe(total);
    });
    fc.assert(property, { seed: 6 });
  });

  it("are read from a mangled address as the nearest valid one", () => {
    expect(scopeOf(new URLSearchParams("q=x&part=9&of=4"))).toEqual({ q: "x", part: 4, parts: 4 });
    expect(scopeOf(new URLSearchParams("q=x&part=-1&of=no"))).toEqual({
      q: "x",
      part: 1,
      parts: 1,
    });
  });
});
