// Highlights a real article, edits it around the highlights, and looks for them again.

import { locateQuotes } from "../../../extension/src/shared/anchor";
import { fold } from "../../../extension/src/shared/anchor/fold";
import { rangeOf, readText, spanOf } from "../../../extension/src/shared/anchor/page-text";
import { describeSpan } from "../../../extension/src/shared/anchor/quote";

const WORDS = [1, 1, 2, 3, 4, 6, 9, 14, 20, 30];
const KEPT = 25;
const REMOVED = 5;
const SHORTEST_PARAGRAPH = 80;

function generator(seed) {
  let state = seed || 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** A third of the spans start their paragraph and a third end it, where the edits tell most. */
function highlight(page, folded, paragraph, random) {
  const whole = new Range();
  whole.selectNodeContents(paragraph);
  const { start, end } = spanOf(page, whole);
  const words = [...page.text.slice(start, end).matchAll(/(?:\$[^$]+\$|\S)+/g)];
  const length = Math.min(words.length, WORDS[Math.floor(random() * WORDS.length)]);
  const room = words.length - length;
  const first = [0, room, Math.round(random() * room)][Math.floor(random() * 3)];
  const last = words[first + length - 1];
  const span = { start: start + words[first].index, end: start + last.index + last[0].length };
  return { paragraph, quote: describeSpan(folded, span), range: rangeOf(page, span) };
}

/** Half of the other paragraphs go. Beside each highlighted one, on each side, there is an even
 * chance of a new one: a paragraph from elsewhere in the article, or another paper's abstract. */
function edit(others, kept, abstracts, random) {
  const gone = others.filter(() => random() < 0.5);
  for (const paragraph of gone) paragraph.remove();
  for (const paragraph of kept) {
    for (const side of ["before", "after"]) {
      if (random() < 0.5) continue;
      const textContent = abstracts[Math.floor(random() * abstracts.length)];
      const moved = random() < 0.5 && gone.pop();
      paragraph[side](moved || Object.assign(document.createElement("p"), { textContent }));
    }
  }
}

function sameWords(page, one, other) {
  const [ours, theirs] = [one, other].map((range) => spanOf(page, range));
  const between = (a, b) => fold(page.text.slice(Math.min(a, b), Math.max(a, b))).text;
  return !between(ours.start, theirs.start) && !between(ours.end, theirs.end);
}

function round(body, abstracts, random) {
  document.body.replaceWith(body.cloneNode(true));
  const paragraphs = [...document.querySelectorAll("p")]
    .filter((one) => !one.closest("noscript, button, svg") && !one.querySelector("p"))
    .filter((one) => readText(one).text.trim().length >= SHORTEST_PARAGRAPH)
    .map((one) => [random(), one])
    .sort(([one], [other]) => one - other)
    .map(([, one]) => one);
  const before = readText(document.body);
  const folded = fold(before.text);
  const draw = (from, count) =>
    Array.from({ length: count }, (_, at) =>
      highlight(before, folded, from[at % from.length], random),
    ).filter(({ quote }) => quote);
  const share = Math.min(KEPT, Math.ceil(paragraphs.length / 4));
  const [staying, [leaving, ...others]] = [paragraphs.slice(0, share), paragraphs.slice(share)];
  const made = [...draw(staying, KEPT), ...draw([leaving], REMOVED)];
  leaving.remove();
  edit(others, staying, abstracts, random);

  const after = readText(document.body);
  const found = locateQuotes(
    document.body,
    made.map(({ quote }) => quote),
  );
  return made.map(({ paragraph, quote, range }, at) => {
    const stays = paragraph.isConnected;
    const ifPainted = stays && found[at] && sameWords(after, range, found[at]) ? "right" : "wrong";
    const outcome = found[at] ? ifPainted : stays ? "lost" : "right";
    const words = fold(readText(paragraph).text).text;
    const repeated = folded.text.indexOf(words) !== folded.text.lastIndexOf(words);
    return { paragraph: stays ? "kept" : "removed", repeated, outcome, quote };
  });
}

export function run(html, abstracts, seed, rounds) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const active of body.querySelectorAll("script, link, img, iframe, video, source, object")) {
    active.remove();
  }
  const random = generator(seed);
  return Array.from({ length: rounds }, () => round(body, abstracts, random)).flat();
}
