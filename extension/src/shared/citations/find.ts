/** Finds what may be citations in running text. Only a reference list tells which of them are. */
import { ET_AL, plainLabel, WORD, YEAR } from "./names";

export interface Span {
  start: number;
  end: number;
}

/** Every number of "7–9" is a citation, and all three have the range's span. */
export interface LabelCitation extends Span {
  label: string;
  /** Every label in the same bracket. */
  bracket: string[];
}

export interface AuthorYearCitation extends Span {
  /** "Following Smith and Lee" may start at either of its first two words. Longest first. */
  readings: { start: number; names: string[] }[];
  etAl: boolean;
  /** With its letter, as in "2020a". */
  year: string;
}

export type InTextCitation = LabelCitation | AuthorYearCitation;

const LONGEST_RANGE = 50;
const BRACKET = /\[([1-9]\d{0,2})\]\s?[-–—]\s?\[([1-9]\d{0,2})\]|\[([^[\]]{1,200})\]/g;
const ITEM =
  /^(\s*(?:(?:see(?: also)?|e\.g\.|cf\.|and)\s+)?)(?:([1-9]\d{0,2})(?:\s*[-‐–—−]{1,2}\s*([1-9]\d{0,2}))?|(\p{Lu}[\p{L}]{1,7}\s?\+?\s?\d\d[a-z]?))\s*$/u;
const LEAD_IN = /^\s*(?:see(?: also)?|e\.g\.|cf\.)\s*$/;
const PLACE =
  /^\s*(?:§|(?:pp?|ch|sec|thm|th|lem|prop|cor|def|eqn?|fig|alg|app)\b\.?|page|chap|section|theorem|lemma|proposition|corollary|definition|equation|figure|table|algorithm|appendix|remark|example)/i;
/** An index, as in "x[2]", or an interval, as in "∈ [1, 2]". */
const MATHS_BEFORE = /(?:(?:^|[^\p{L}\d])\p{L}|[∈∉⊂⊆=×→∪∩]\s*|\\in\s*)$/u;

function range(first: string, last = first): string[] {
  const length = Number(last) - Number(first) + 1;
  if (length > LONGEST_RANGE) return [];
  return Array.from({ length }, (_, at) => String(Number(first) + at));
}

/** The labels in "3, 7–9, Theorem 2". There are none if it holds anything else. */
export function labelsIn(list: string, offset: number): LabelCitation[] {
  const found: LabelCitation[] = [];
  const bracket: string[] = [];
  let inPlace = false;
  for (const { 0: item, index } of list.matchAll(/[^,;]+/g)) {
    // In "[2, pp. 3, 5; 7]" the 5 is a page.
    inPlace = PLACE.test(item) || (inPlace && list[index - 1] === ",");
    if (inPlace || LEAD_IN.test(item)) continue;
    const [, lead = "", first, last, letters] = ITEM.exec(item) ?? [];
    const labels = letters ? [plainLabel(letters)] : first ? range(first, last) : [];
    if (!labels.length) return [];
    const start = offset + index + lead.length;
    const end = offset + index + item.trimEnd().length;
    bracket.push(...labels);
    found.push(...labels.map((label) => ({ start, end, label, bracket })));
  }
  return found;
}

function findLabels(text: string): LabelCitation[] {
  return [...text.matchAll(BRACKET)].flatMap(({ 0: whole, 1: first, 2: last, 3: list, index }) => {
    if (MATHS_BEFORE.test(text.slice(Math.max(0, index - 6), index))) return [];
    if (list) return labelsIn(list, index + 1);
    const bracket = range(first as string, last);
    return bracket.map((label) => ({ start: index, end: index + whole.length, label, bracket }));
  });
}

const LONGEST_NAMES = 160;
const AND = String.raw`,?\s+(?:and|&)\s+`;
const NAME = String.raw`${WORD}(?:\s+${WORD}){0,3}`;
const YEARS = new RegExp(
  String.raw`(?<![\p{L}\d./–-])${YEAR}(?:\s*[,;]\s*(?:${YEAR}|(?<=\d[a-z]\s*[,;]\s*(?:[a-z]\s*[,;]\s*)*)[a-z](?=\s*[,;)\]])))*`,
  "gu",
);
const NAMES_BEFORE = new RegExp(
  String.raw`(?<![\p{L}\p{M}])(${NAME}(?:(?:,\s+${NAME}){0,4}${AND}${NAME})?|\p{Ll}+\p{Lu}\p{L}*)` +
    String.raw`(,?\s+${ET_AL}(?:['’]s)?)?\s*,?\s*(?:[([]\s*(?:e\.g\.,?\s*|see\s+)?)?$`,
  "u",
);
const SEPARATOR = new RegExp(String.raw`${AND}|,\s+`, "u");

function readingsOf(names: string, offset: number, etAl: boolean): AuthorYearCitation["readings"] {
  const readings = [...names.matchAll(/(?<=^|\s)(?!and\s)\p{L}/gu)].map(({ index }) => ({
    start: offset + index,
    names: names.slice(index).split(SEPARATOR),
  }));
  // "Jones and Lee" is never Lee's own paper.
  const fewest = !etAl && SEPARATOR.test(names) ? 2 : 1;
  return readings.filter((reading) => reading.names.length >= fewest);
}

function findAuthorYears(text: string): AuthorYearCitation[] {
  return [...text.matchAll(YEARS)].flatMap(({ 0: years, index }) => {
    const from = Math.max(0, index - LONGEST_NAMES);
    const before = NAMES_BEFORE.exec(text.slice(from, index));
    if (!before) return [];
    const etAl = !!before[2];
    const readings = readingsOf(before[1] as string, from + before.index, etAl);
    let digits = "";
    return [...years.matchAll(/(\d{4})?([a-z])?/g)]
      .filter(([written]) => written)
      .map(({ 0: written, 1: number, 2: letter = "", index: at }) => {
        digits = number ?? digits;
        // A later year of "Smith (2019, 2020)" stands for itself, without the names.
        const start = at ? index + at : from + before.index;
        return {
          start,
          end: index + at + written.length,
          readings: at ? readings.map(({ names }) => ({ start, names })) : readings,
          etAl,
          year: digits + letter,
        };
      });
  });
}

/** One for each work cited, in the text's order. A span leaves out the brackets around it. */
export function findCitations(text: string): InTextCitation[] {
  return [...findLabels(text), ...findAuthorYears(text)].sort((a, b) => a.start - b.start);
}
