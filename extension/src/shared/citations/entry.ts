/** Reads from an entry of a reference list what a citation can name: label, authors and year. */
import { findCitations } from "./find";
import { ET_AL, nameWords, plainLabel, WORD, YEAR } from "./names";

export interface ReferenceEntry {
  text: string;
  /** "2", "[ABC+20]" or "Smith et al. (2020a)". A "[2]" or "2." that opens the text counts too. */
  label?: string | null;
}

export interface EntryKey {
  label: string | null;
  /** Each author's words, which end with the family name. */
  authors: string[][];
  etAl: boolean;
  year: string | null;
}

const LEADING_LABEL = /^\s*(\[[^\]]{1,80}\]|\(?\d{1,3}[.)](?=\s))\s*/;
const INITIAL = String.raw`[¨´ˇ]?\p{Lu}\p{M}?(?:\.?[-‐]\s?\p{L})?\.`;
const INITIALS = String.raw`${INITIAL}(?:\s?(?:${INITIAL}|(?:[a-z]\.|v[ao]n|de)(?=[\s,])))*`;
const FAMILY = String.raw`${WORD}(?:\s+${WORD}){0,3}`;
const JUNIOR = String.raw`(?:,?\s+(?:Jr\b\.?|II+\b))?`;
const pattern = (source: string) => new RegExp(`^${source}`, "u");

const FAMILY_THEN_INITIALS = pattern(String.raw`(${FAMILY})${JUNIOR},\s*${INITIALS}${JUNIOR}`);
const FAMILY_THEN_CAPITALS = pattern(
  String.raw`(${FAMILY}),?\s+\p{Lu}{1,3}(?=[,.:;]|\s+\(|\s+and)`,
);
const FAMILY_THEN_GIVEN = pattern(
  String.raw`(${WORD}),\s+${WORD}(?:\s+${WORD})?(?:\s+${INITIALS})?`,
);
const GIVEN_THEN_FAMILY = pattern(
  String.raw`((?:(?:(?:${INITIAL}|[dv]\.)\s*|(?:\p{Lu}|${WORD}|\(${WORD}\))\s+)){0,5}?(?:${WORD}|\p{Ll}+\p{Lu}\p{L}*))` +
    String.raw`${JUNIOR}(?=\s*(?:[,.:;“"]|[([]?\d|$)|\s+(?:and\s|&|et\.?\s*al\b))`,
);
const FAMILY_FIRST = [FAMILY_THEN_INITIALS, FAMILY_THEN_CAPITALS, FAMILY_THEN_GIVEN];
/** In "Ada B. Okafor," and "Ada Okafor, B. Lind, and", the initial goes with the word after it. */
const GIVEN_FIRST = pattern(
  String.raw`(?:${FAMILY}\s${INITIALS}\s*${WORD}(?:[,.]|\s(?:and|et)\s|\s\(?\d)|` +
    String.raw`\p{Lu}\S+(?:\s${WORD})+,\s*${INITIALS}\s*${FAMILY}(?:,|\sand\s))`,
);
const NEXT_AUTHOR = /^(?:\s*[,;]?\s+(?:and|&)\s+|\s*[,;]\s*(?:(?:…|\.\s?\.\s?\.)\s*)?)/;
const MORE_AUTHORS = pattern(String.raw`\s*,?\s*${ET_AL}`);
const YEAR_AFTER_AUTHORS = pattern(String.raw`[\s.,:]*(?:\([Ee]ds?\.\)[\s.,]*)?[([]?(${YEAR})`);
const QUOTED_TITLE = /^[“"](.+?)[,.]?[”"]/;
/** It ends at a full stop that is no abbreviation's, or before a year that closes the entry. */
const PLAIN_TITLE = pattern(
  String.raw`(.+?)(?:(?<!\b(?:vs|e\.g|i\.e|\p{Lu}))\.(?:\s|$)|(?<=[?!])\s(?=\p{Lu}|arXiv)|,\s(?:\p{Lu}\p{Ll}+\s)?${YEAR}|\s(?:URL\s|https?:)|$)`,
);
/** Links, arXiv ids, pages and dates of access hold numbers that look like years. */
const NOT_YEARS =
  /https?:\s?\/\/\S+|\b10\.\d{4,9}\/\S+|\d{4}\.\s?\d{4,5}|\d+\s?[-–—]+\s?\d+|\b(?:accessed|retrieved|visited)\b.{0,30}?\d{4}|\bdoi:\s*\S+|\bURL\s.*/gi;

interface Authors {
  authors: string[][];
  /** Each name as the entry prints it. */
  printed: string[];
  etAl: boolean;
  rest: string;
}

function readAuthors(text: string): Authors {
  // A list keeps to one order of names, except that Chicago's style inverts only the first.
  const first = GIVEN_FIRST.test(text) ? undefined : FAMILY_FIRST.find((form) => form.test(text));
  const later = first === FAMILY_THEN_GIVEN ? undefined : first;
  const authors: string[][] = [];
  const printed: string[] = [];
  let rest = text;
  for (let next = text; ; ) {
    const found = (authors.length ? later : first)?.exec(next) ?? GIVEN_THEN_FAMILY.exec(next);
    if (!found) break;
    authors.push(nameWords(found[1] as string));
    printed.push(found[0]);
    rest = next.slice(found[0].length);
    const gap = NEXT_AUTHOR.exec(rest);
    if (!gap || MORE_AUTHORS.test(rest)) break;
    next = rest.slice(gap[0].length);
  }
  // After "and" comes an author, even one whose name could not be read.
  const etAl = MORE_AUTHORS.test(rest) || (authors.length > 1 && /^,?\s+(?:and|&)\s/.test(rest));
  return { authors, printed, etAl, rest: rest.replace(MORE_AUTHORS, "") };
}

function lastYear(text: string): string | null {
  const years = text.replace(NOT_YEARS, " ").match(new RegExp(String.raw`\b${YEAR}`, "gu")) ?? [];
  return years.findLast((year) => year.length > 4) ?? years.at(-1) ?? null;
}

/** The entry's text without the label that opens it. */
export const withoutLabel = (text: string) => text.replace(LEADING_LABEL, "").trim();

export function entryKey(entry: ReferenceEntry): EntryKey {
  const label = entry.label || LEADING_LABEL.exec(entry.text)?.[1] || "";
  const [named] = findCitations(label);
  if (named && "year" in named) {
    const authors = named.readings[0]?.names.map(nameWords) ?? [];
    return { label: null, authors, etAl: named.etAl, year: named.year };
  }
  const { authors, etAl, rest } = readAuthors(withoutLabel(entry.text).replace(/\s+/g, " "));
  const year = YEAR_AFTER_AUTHORS.exec(rest)?.[1] ?? lastYear(rest);
  return { label: plainLabel(label) || null, authors, etAl, year };
}

export interface EntryDescription {
  title: string;
  /** The last is "et al." where the entry cuts the list short. */
  authors: string[];
  year: number | null;
}

/** Enough to save a work under. Null if the entry does not start with names and go on to a title. */
export function describeEntry(text: string): EntryDescription | null {
  const { printed, etAl, rest } = readAuthors(withoutLabel(text).replace(/\s+/g, " "));
  const dated = YEAR_AFTER_AUTHORS.exec(rest);
  const fromTitle = rest.slice(dated?.[0].length).replace(/^[\s.,:)\]]+/, "");
  const title = (QUOTED_TITLE.exec(fromTitle) ?? PLAIN_TITLE.exec(fromTitle))?.[1];
  // What runs on into a number, as "EXP-1" does, opens a title.
  if (!printed.length || /^\d/.test(rest) || !title?.includes(" ")) return null;
  const year = Number.parseInt(dated?.[1] ?? lastYear(rest) ?? "", 10) || null;
  // In "Quill AB" the capitals are initials.
  const spelt = (name: string) =>
    name.replace(/,? (\p{Lu}{1,3})$/u, (_, capitals) => `, ${[...capitals].join(". ")}.`);
  return { title, authors: [...printed.map(spelt), ...(etAl ? ["et al."] : [])], year };
}
