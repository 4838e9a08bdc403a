/** Reads filters such as `tag:thesis` out of typed text, as the server's search does. */

const TERM = /(?:[^\s"“”]|["“”][^"“”]*(?:["“”]|$))+/g;
const FILTER = /^(-?)(?:(author|venue|year|tag|list|is|has):|#(?=\p{L}))(.*)$/isu;
const VALID: Record<string, RegExp> = {
  is: /^(?:unread|reading|read|saved)$/i,
  has: /^notes$/i,
  year: /^(?=.*\d)(?:\d{4})?(?:(?:\.\.|[-–])(?:\d{4})?)?$/,
};

export interface Filter {
  /** "text" is for a word or phrase with a minus before it. */
  name: "author" | "venue" | "year" | "tag" | "list" | "is" | "has" | "text";
  value: string;
  negated: boolean;
}

/** Words, quoted phrases and filters, each as it was typed. */
export function termsOf(query: string): string[] {
  return query.match(TERM) ?? [];
}

const unquoted = (text: string) =>
  /^["“]/.test(text) ? text.replace(/^.|["”]$/g, "").replaceAll('""', '"') : text;

/** `#x` is a filter only if x is among the known tags, so that "#SAT" can be searched for. */
export function readFilter(term: string, knownTags: string[] = []): Filter | null {
  const [, minus, typedName = "tag", typed = ""] = FILTER.exec(term) ?? [];
  const [name, value] = [typedName.toLowerCase() as Filter["name"], unquoted(typed)];
  if (/^-?#/.test(term) && !hasTag(knownTags, value)) return null;
  return (VALID[name] ?? /\S/).test(value) ? { name, value, negated: minus === "-" } : null;
}

export function parseQuery(
  query: string,
  knownTags: string[] = [],
): { words: string; filters: Filter[] } {
  const words: string[] = [];
  const filters: Filter[] = [];
  for (const term of termsOf(query)) {
    const filter = readFilter(term, knownTags);
    if (filter) filters.push(filter);
    else if (!/^-[\p{L}\p{N}"“#]/u.test(term)) words.push(unquoted(term));
    else filters.push({ name: "text", value: unquoted(term.slice(1)), negated: true });
  }
  return { words: words.join(" "), filters };
}

/** Tags with one key are one tag. Going through upper case also makes "ß" equal "ss". */
export function tagKey(tag: string): string {
  return tag.toUpperCase().toLowerCase().replace(/[“”]/g, '"').replace(/^#/, "");
}

export function hasTag(tags: string[], wanted: string): boolean {
  return tags.some((tag) => tagKey(tag) === tagKey(wanted));
}

/** Each tag once, in its first spelling. */
export function distinctTags(tags: string[]): string[] {
  const keys = tags.map(tagKey);
  return tags.filter((tag, at) => keys.indexOf(tagKey(tag)) === at);
}

/** How many of the rows have each tag, most used first. */
export function countTags(rows: string[][]): { tag: string; count: number }[] {
  const uses = new Map<string, { tag: string; count: number }>();
  for (const tag of rows.flatMap(distinctTags)) {
    const use = uses.get(tagKey(tag)) ?? { tag, count: 0 };
    uses.set(tagKey(tag), { ...use, count: use.count + 1 });
  }
  return [...uses.values()].sort((a, b) => b.count - a.count || a.tag.localeCompare(b.tag));
}
