/** Reduces a text to the letters, digits and signs that all its renderings share.
 *
 * Spaces, punctuation, case, accents, Markdown and TeX markup all go, so `2$\times$ *faster*`
 * and "2× faster" fold alike. */

import { isSign, printedBy, subscriptsFirst } from "./tex";

export interface Span {
  start: number;
  end: number;
}

export interface Folded {
  source: string;
  text: string;
  /** Where each folded character came from. Those of one formula all span the whole formula. */
  starts: number[];
  ends: number[];
  /** Whether each folded character begins a word. A formula is one word. */
  opensWord: boolean[];
}

/** Stands for a formula that prints no letter, digit or known sign. */
const BLANK_FORMULA = "□";

const FORMULA = [
  /\$\$[^$]{1,2000}\$\$/,
  /\\\([\s\S]{1,2000}?\\\)/,
  /\\\[[\s\S]{1,2000}?\\\]/,
  // The look-ahead passes over prices, as in "$5-$10" and "US$ 5 for $n$ runs".
  /\$(?! \d+ [a-z]{2}|\d[^$\\^_]*(?:\s\$|\$\d))(?:\\.|[^$\\\n]|\n(?!\n)){1,2000}\$/,
];
/** Markup whose letters are never shown. */
const UNPRINTED = [
  /\\(?:begin|end|color|textcolor|href|label|[hv]space)\s*\{[^{}]*\}/,
  /\]\(https?:[^\s)]*\)/,
];
const anyOf = (patterns: RegExp[]) => patterns.map((pattern) => pattern.source).join("|");
const TOKEN = new RegExp(
  String.raw`([a-zA-Z\d]+)|(${anyOf(FORMULA)})|${anyOf(UNPRINTED)}|\\([a-zA-Z]+)|\\[$\\]|(\S)`,
  "gu",
);
/** Modifier letters are left out: renderers use them as accents. */
const KEPT = /[\p{Ll}\p{Lu}\p{Lo}\p{N}]/u;
const SPACELESS_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

function foldCharacters(characters: string): string {
  const parts = [...characters.normalize("NFKD").toLowerCase()];
  return parts.filter((part) => KEPT.test(part) || isSign(part)).join("");
}

function foldFormula(formula: string): string {
  // An unescaped percent sign starts a comment, which no renderer shows.
  const tex = formula.replace(/^\\[([]|\$|(?<!\\)%.*/g, " ");
  return fold(subscriptsFirst(tex)).text || BLANK_FORMULA;
}

export function fold(source: string): Folded {
  const folded: Folded = { source, text: "", starts: [], ends: [], opensWord: [] };
  let wordEnd = -1;
  for (const token of source.matchAll(TOKEN)) {
    const [whole, plain, formula, command, other] = token;
    const start = token.index;
    const end = start + whole.length;
    const text = formula
      ? foldFormula(formula)
      : (plain?.toLowerCase() ?? foldCharacters(command ? printedBy(command) : (other ?? "")));
    if (!text) continue;
    const alone = !plain && (!other || SPACELESS_SCRIPT.test(other));
    for (let index = 0; index < text.length; index++) {
      folded.starts.push(plain ? start + index : start);
      folded.ends.push(plain ? start + index + 1 : end);
      folded.opensWord.push(index === 0 && (alone || start !== wordEnd));
    }
    folded.text += text;
    wordEnd = alone ? -1 : end;
  }
  return folded;
}

/** Whether a word begins at this folded offset, or the text ends there. */
export function atWordEdge(folded: Folded, offset: number): boolean {
  return folded.opensWord[offset] ?? true;
}

/** The word that holds the folded character at this offset. */
export function wordAround(folded: Folded, offset: number): Span {
  let start = offset;
  let end = offset + 1;
  while (!atWordEdge(folded, start)) start--;
  while (!atWordEdge(folded, end)) end++;
  return { start, end };
}

/** Whether a paragraph ends between two of the folded characters. */
export function breaksBetween(
  { source, starts, ends }: Folded,
  one: number,
  other: number,
): boolean {
  return /\n\s*\n/.test(source.slice(ends[one], starts[other]));
}

/** Every place of these words in a text. */
export function placesOf(text: string, words: string): Span[] {
  const places: Span[] = [];
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
    places.push({ start, end: start + words.length });
  }
  return places;
}

/** With the same offsets, but with nothing to be found in these spans. */
export function blanked(folded: Folded, ...spans: Span[]): Folded {
  const blank = (text: string, { start, end }: Span) =>
    text.slice(0, start).padEnd(end) + text.slice(end);
  return { ...folded, text: spans.reduce(blank, folded.text) };
}
