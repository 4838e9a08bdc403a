/** Applies search filters to what is on this device. They mean what they do on the server. */

import type { Holding } from "../model/client";
import { type Filter, hasTag, tagKey } from "../model/filters";
import type { Note, Paper } from "../model/rows";
import { words } from "./tokenize";

type Appearance = Pick<Paper, "venue" | "year">;

const plain = (text: string) => words(text).join(" ");
const contains = (texts: (string | null | undefined)[], phrase: string) =>
  ` ${plain(texts.join(" "))} `.includes(` ${plain(phrase)} `);

function appears({ venue, year }: Appearance, { name, value }: Filter): boolean {
  if (name === "venue") {
    const spellings = venue ? [venue, `${venue} ${year}`, `${venue}${year}`] : [];
    return spellings.some((spelling) => plain(spelling) === plain(value));
  }
  const [first, last = first] = value.split(/\.\.|[-–]/);
  const ends = [Number(first || 0), Number(last || 9999)];
  return year !== null && year >= Math.min(...ends) && year <= Math.max(...ends);
}

function meets({ paper, reading, lists, notes, tags }: Holding, filter: Filter): boolean {
  const value = filter.value.toLowerCase();
  switch (filter.name) {
    case "tag":
      return hasTag(tags, value);
    case "list":
      return lists.some(({ id, name }) => id === filter.value || tagKey(name) === tagKey(value));
    case "is":
      return value === "saved" ? !!reading : reading?.status === value.replace("unread", "to_read");
    case "has":
      return notes > 0;
    case "author": {
      // Initials count only when they stand alone.
      const parts = words(value).filter((part) => part.length > 1);
      const wanted = parts.length ? parts : words(value);
      return paper.authors.some((author) => wanted.every((part) => contains([author], part)));
    }
    case "text":
      return contains([paper.title, paper.abstract, ...paper.authors], value);
    default:
      return [paper, ...paper.appearances].some((one) => appears(one, filter));
  }
}

/** Several statuses, venues or years are alternatives. A venue and a year mean one appearance. */
export function paperMatches(held: Holding, filters: Filter[]): boolean {
  const anyOf = (name: string, test: (filter: Filter) => boolean) => {
    const named = filters.filter((filter) => filter.name === name && !filter.negated);
    return named.length === 0 || named.some(test);
  };
  const isAlternative = ({ name, negated }: Filter) => !negated && /^(is|venue|year)$/.test(name);
  return (
    filters.every((filter) => isAlternative(filter) || meets(held, filter) !== filter.negated) &&
    anyOf("is", (filter) => meets(held, filter)) &&
    [held.paper, ...held.paper.appearances].some((one) =>
      ["venue", "year"].every((name) => anyOf(name, (filter) => appears(one, filter))),
    )
  );
}

/** Tags and excluded words are the note's own. Other filters are about its paper. */
export function noteMatches(note: Note, held: Holding | null, filters: Filter[]): boolean {
  const own = filters.filter(({ name }) => name === "tag" || name === "text");
  const others = filters.filter((filter) => !own.includes(filter));
  const has = ({ name, value }: Filter) =>
    name === "tag" ? hasTag(note.tags, value) : contains([note.body, note.quote?.exact], value);
  return (
    own.every((filter) => has(filter) !== filter.negated) &&
    (others.length === 0 || (held !== null && paperMatches(held, others)))
  );
}
