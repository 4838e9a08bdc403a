export interface Maths {
  tex: string;
  display: boolean;
  /** The index just past the closing delimiter. */
  end: number;
}

/** Bounds the search for a closing delimiter, so that unclosed ones cost linear time. */
const LONGEST_FORMULA = 5000;
const DELIMITERS = [
  { open: "$$", close: "$$", display: true },
  { open: "\\[", close: "\\]", display: true },
  { open: "\\(", close: "\\)", display: false },
  { open: "$", close: "$", display: false },
];
const ENVIRONMENT = /^\\begin\{((?:equation|align|gather|multline)\*?)\}/;
const TEX_SIGNS = /[\\^_{=]/;

/** The formula that opens at `start`, if one does. */
export function mathsAt(source: string, start: number): Maths | null {
  if (source[start] !== "$" && source[start] !== "\\") return null;
  const ahead = source.slice(start, start + LONGEST_FORMULA);
  const environment = ENVIRONMENT.exec(ahead);
  if (environment) {
    const close = `\\end{${environment[1]}}`;
    const length = ahead.indexOf(close) + close.length;
    if (length < close.length) return null;
    return { tex: ahead.slice(0, length), display: true, end: start + length };
  }
  const delimiter = DELIMITERS.find(({ open }) => ahead.startsWith(open));
  if (!delimiter) return null;
  const { open, close, display } = delimiter;
  const closing = findClosing(ahead, close, open.length);
  if (closing < 0) return null;
  const tex = ahead.slice(open.length, closing);
  if (!tex.trim() || (open === "$" && isProse(tex, ahead[closing + 1] ?? ""))) return null;
  return { tex: tex.trim(), display, end: start + closing + close.length };
}

/** A delimiter inside braces belongs to a nested formula, unless the braces never close. */
function findClosing(text: string, close: string, from: number): number {
  let depth = 0;
  let first = -1;
  for (let index = from; index < text.length; index++) {
    if (text.startsWith(close, index)) {
      if (depth <= 0) return index;
      if (first < 0) first = index;
    }
    if (text[index] === "\\") index++;
    else if (text[index] === "{") depth++;
    else if (text[index] === "}") depth--;
  }
  return first;
}

/** Two prices in a sentence look like a formula: "from $5 to $10". */
function isProse(between: string, next: string): boolean {
  const amount = /^\d/.test(between);
  // An "=" or a "_" may stand in the sentence between them: "$5 for n=1 and $10".
  if (amount && /\d/.test(next) && !/[\\^{]/.test(between)) return true;
  if (amount && /\s\p{L}{2,}[,.;:]?\s+$/u.test(between) && !/[\\{]/.test(between)) return true;
  if (TEX_SIGNS.test(between)) return false;
  if (/^\S.*\s$/s.test(between) && /\p{L}{3}/u.test(between)) return true;
  return /(?:\p{L}{2,}[\s,.]+){3}/u.test(between);
}
