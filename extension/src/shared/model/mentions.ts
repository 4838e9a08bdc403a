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

const CODE_OR_ADDRESS = /```.*?```|`[^`\n]*`|https?:\/\/\S+/gs;

/** The people whom a text mentions, by the server's rules. Where two names fit, the longer is meant. */
export function mentioned<Person extends { name: string }>(
  text: string,
  people: Person[],
): Person[] {
  const byName = new Map(people.map((person) => [`@${person.name.toLowerCase()}`, person]));
  const names = people.map(({ name }) => name);
  const found = splitMentions(text.replace(CODE_OR_ADDRESS, " "), names).filter((_, at) => at % 2);
  return [...new Set(found.flatMap((mention) => byName.get(mention.toLowerCase()) ?? []))];
}
