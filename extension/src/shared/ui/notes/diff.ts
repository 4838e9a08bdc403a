import type { Marks } from "../text/Marked";

const words = (text: string) =>
  Array.from(
    new Intl.Segmenter(undefined, { granularity: "word" }).segment(text),
    (w) => w.segment,
  );

/** The span of `text` from its first to its last word that differs from `other`. */
export function difference(text: string, other: string): Marks {
  const [ours, theirs] = [words(text), words(other)];
  const shortest = Math.min(ours.length, theirs.length);
  let head = 0;
  while (head < shortest && ours[head] === theirs[head]) head++;
  let tail = 0;
  while (head + tail < shortest && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const start = ours.slice(0, head).join("").length;
  const end = ours.slice(0, ours.length - tail).join("").length;
  return end > start ? [[start, end]] : [];
}

/** The lines that two versions share, once. Where they differ, one follows the other. */
export function keepBoth(first: string, second: string): string {
  const linesOf = (text: string): string[] => `${text.trimEnd()}\n\n`.match(/[^\n]+\n+/g) ?? [];
  const theirs = linesOf(second);
  const bare = theirs.map((line) => line.trimEnd());
  let kept = "";
  let done = 0;
  for (const line of linesOf(first)) {
    const same = bare.indexOf(line.trimEnd(), done);
    if (same >= 0) {
      kept += theirs.slice(done, same).join("");
      done = same + 1;
    }
    kept += line;
  }
  return (kept + theirs.slice(done).join("")).trimEnd();
}
