import fc from "fast-check";
import { expect, it } from "vitest";
import {
  align,
  needsWindow,
  paperAt,
  step,
  windowAround,
} from "../../../../extension/src/web/triage/result-window";

const WHOLE = { q: "", part: 1, parts: 1 };

it("shows every paper once, whichever ones leave the results and however late a stretch comes", () => {
  const habits = fc.array(fc.record({ saves: fc.boolean(), waits: fc.boolean() }), {
    minLength: 1,
  });
  const property = fc.property(fc.nat(400), habits, (size, turns) => {
    const all = Array.from({ length: size }, (_, n) => ({ id: `p${n}` }));
    let results = all;
    let position = { bookmark: { index: 0, paper: null }, loaded: null };
    const seen = [];
    function fetchWindow() {
      const { offset, limit } = windowAround(position.bookmark.index);
      const papers = results.slice(offset, offset + limit);
      position = align(position, { offset, papers, total: results.length }, WHOLE);
    }
    while (seen.length <= size) {
      const { saves, waits } = turns[seen.length % turns.length];
      if (needsWindow(position) && (waits || !paperAt(position))) fetchWindow();
      const paper = paperAt(position);
      if (!paper) break;
      seen.push(paper);
      if (saves) results = results.filter((other) => other !== paper);
      position = step(position, 1, WHOLE);
    }
    expect(seen).toEqual(all);
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});
