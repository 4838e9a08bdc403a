/** Splits `text` so that the odd parts are its "@name"s. Names may hold spaces and dots. */
export function splitMentions(text: string, names: string[]): string[] {
  if (names.length === 0 || !text.includes("@")) return [text];
  const longestFirst = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  // Only Latin letters continue a word: Chinese puts no space around a mention.
  const word = "[\\p{Script=Latin}\\p{N}_]";
  return text.split(
    new RegExp(`(?<!${word})(@(?:${longestFirst.join("|")}))(?![.-]?${word})`, "iu"),
  );
}

export function mentions(body: string, name: string): boolean {
  return splitMentions(body, [name]).length > 1;
}
