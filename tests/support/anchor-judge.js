// Runs in a page made by typesetters.py. A span is [first segment, last segment].

import { describeRange, locateQuotes } from "../../extension/src/shared/anchor";

const paragraphs = document.querySelectorAll("body > p");
const RENDERING = "mjx-container, .MathJax_CHTML, .katex, math";

/** A drag ends somewhere among a formula's glyphs, not neatly beside it. */
function glyphIn(segment) {
  const parts = segment.querySelector(RENDERING)?.querySelectorAll("*") ?? [];
  return parts[parts.length >> 2];
}

function isWholeFormula({ childNodes }) {
  return childNodes.length === 1 || ![...childNodes].some((node) => node.data?.trim());
}

export function describe(spansOfEachPassage) {
  return spansOfEachPassage.map((spans, passage) =>
    spans.map((span) => {
      const [first, last] = span.map((index) => paragraphs[passage].children[index]);
      const [from, to] = [first, last].map((one) => (isWholeFormula(one) && glyphIn(one)) || one);
      const range = new Range();
      range.setStart(from, 0);
      range.setEnd(to, to.childNodes.length);
      return describeRange(paragraphs[passage], range);
    }),
  );
}

/** The segments that a range touches, and whether it leaves out letters of the outermost two. */
function landing(paragraph, range) {
  const segments = [...paragraph.children];
  const touched = segments.filter((segment) => range.intersectsNode(segment));
  const [before, after] = [new Range(), new Range()];
  before.setStart(touched[0], 0);
  before.setEnd(range.startContainer, range.startOffset);
  after.setEnd(touched.at(-1), touched.at(-1).childNodes.length);
  after.setStart(range.endContainer, range.endOffset);
  const leavesOut = (rest) => {
    const copy = rest.cloneContents();
    for (const unseen of copy.querySelectorAll("script")) unseen.remove();
    const text = copy.textContent.replace(/\\[a-z]+|\]\(.*\)/gi, "");
    return /[\p{L}\p{N}]/u.test(text) || !!copy.querySelector(RENDERING);
  };
  return {
    first: segments.indexOf(touched[0]),
    last: segments.indexOf(touched.at(-1)),
    partial: leavesOut(before) || leavesOut(after),
  };
}

export function locate(quotesOfEachPassage) {
  return quotesOfEachPassage.map((quotes, passage) => {
    const ranges = locateQuotes(paragraphs[passage], quotes.filter(Boolean)).values();
    return quotes.map((quote) => {
      const range = quote && ranges.next().value;
      return range && landing(paragraphs[passage], range);
    });
  });
}
