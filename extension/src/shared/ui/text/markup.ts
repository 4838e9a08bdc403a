/** The markup that abstracts really carry: a little LaTeX and a little Markdown, often mixed.
 * Whatever no rule claims stays as it was written. */

import { webUrl } from "../base/format";

export type Style = "strong" | "em" | "code" | "u";

/** What a rule makes of the source from its own start to `end`. */
export type Markup = { end: number } & (
  | { text: string; href?: string }
  | { tex: string }
  | { inner: [number, number]; style?: Style; href?: string; literal?: boolean }
);

type Rule = (ahead: string, previous: string) => Markup | null;

const STYLES = new Map<string, Style | undefined>([
  ["textbf", "strong"],
  ["bf", "strong"],
  ["bfseries", "strong"],
  ["emph", "em"],
  ["textit", "em"],
  ["textsl", "em"],
  ["em", "em"],
  ["it", "em"],
  ["itshape", "em"],
  ["texttt", "code"],
  ["tt", "code"],
  ["underline", "u"],
  ...["text", "textrm", "textsf", "textsc", "textnormal", "mbox", "sc", "rm"].map(
    (name) => [name, undefined] as const,
  ),
]);
const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  '"': "\u0308",
  H: "\u030b",
  v: "\u030c",
  c: "\u0327",
};
const SYMBOL =
  /^\\(?:(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi|omega)|times|sim|approx|pm|infty|ell|leq?|geq?|to|cdot|l?dots|exp|log)(?![a-z])/i;
const WORD = /[\p{L}\p{N}]/u;

/** The index just past the brace that closes the one at `open`, or -1. */
function groupEnd(text: string, open: number): number {
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    if (text[index] === "\\") index++;
    else if (text[index] === "{") depth++;
    else if (text[index] === "}" && --depth === 0) return index + 1;
  }
  return -1;
}

function on(pattern: RegExp, make: (found: RegExpExecArray, previous: string) => Markup | null) {
  const rule: Rule = (ahead, previous) => {
    const found = pattern.exec(ahead);
    return found && make(found, previous);
  };
  return rule;
}

function styledGroup({ 0: opening, 1: name = "", input }: RegExpExecArray): Markup | null {
  const end = groupEnd(input, opening.indexOf("{"));
  if (end < 0 || !STYLES.has(name)) return null;
  return { inner: [opening.length, end - 1], style: STYLES.get(name), end };
}

function between(width: number, style?: Style) {
  return ({ 0: all }: RegExpExecArray): Markup => ({
    inner: [width, all.length - width],
    style,
    literal: style === "code",
    end: all.length,
  });
}

function outsideWord(make: (found: RegExpExecArray) => Markup) {
  return (found: RegExpExecArray, previous: string) => (WORD.test(previous) ? null : make(found));
}

const becomes =
  (text: string) =>
  ({ 0: all }: RegExpExecArray): Markup => ({ text, end: all.length });

const RULES: Rule[] = [
  on(/^\\url\{([^{}]+)\}/, ([all, url = ""]) => ({
    text: url,
    href: webUrl(url),
    end: all.length,
  })),
  on(/^\\href\{([^{}]+)\}\{/, ({ 0: opening, 1: url, input }) => {
    const end = groupEnd(input, opening.length - 1);
    return end < 0 ? null : { inner: [opening.length, end - 1], href: webUrl(url), end };
  }),
  on(/^\\([a-z]+)\s*\{/, styledGroup),
  on(/^\{\\([a-z]+)\s+/, styledGroup),
  on(/^\\(?:([`'^~="])([a-z])|([`'^~="uHvc])\{([a-z])\})/i, (found) => {
    const accent = ACCENTS[found[1] ?? found[3] ?? ""];
    if (!accent) return null;
    return { text: `${found[2] ?? found[4]}${accent}`.normalize(), end: found[0].length };
  }),
  on(/^\\([%&_#${}* ])/, ([, sign = ""]) => ({ text: sign, end: 2 })),
  on(/^\\cite[a-z]*\{([^{}]+)\}/, (found) => becomes(`[${found[1]}]`)(found)),
  on(/^\\ie\b\.?/, becomes("i.e.")),
  on(/^\\eg\b\.?/, becomes("e.g.")),
  on(SYMBOL, ([tex]) => ({ tex, end: tex.length })),
  // BibTeX's braces around a word protect its capitals. Those around "0, 1" make a set.
  on(/^\{(?:\\[`'^~="][a-z]|\p{Lu}[\p{L}\p{N}-]*)\}/u, between(1)),
  on(/^\*\*\*[^\s*](?:.*?\S)??\*\*\*/, between(2, "strong")),
  on(/^\*\*\S(?:.*?\S)??\*\*/, between(2, "strong")),
  on(/^\*[\p{L}\p{N}$"“(](?:[^*]*[^\s*])?\*(?!\*)/u, outsideWord(between(1, "em"))),
  on(/^_\p{L}(?:[^_]*[^\s_])?_(?![\p{L}\p{N}])/u, outsideWord(between(1, "em"))),
  on(/^``([^`]*?)(?:''|"|”)/, ([all, words]) => ({ text: `“${words}”`, end: all.length })),
  on(/^`[^`'’]+`/, between(1, "code")),
  on(/^\[([^\]]+)\]\((https?:\/\/[^\s)]+)\)/, ([all, label = "", href]) => ({
    inner: [1, 1 + label.length],
    href,
    end: all.length,
  })),
  on(/^https?:\/\/[^\s<>{}()[\]]*[^\s<>{}()[\].,;:!?'"”]/, ({ 0: written }) => {
    const url = written.replace(/\\(?=[_%#&])/g, "");
    return { text: url, href: url, end: written.length };
  }),
  on(/^---/, becomes("—")),
  on(/^--/, (found, previous) =>
    /\s/.test(previous) && WORD.test(found.input[2] ?? "") ? null : becomes("–")(found),
  ),
];

/** Where a rule or a formula could begin. */
export const MARKUP_START = /[\\${*_`[]|--|https?:/g;

/** Indices in the result count from the start of `ahead`. */
export function markupAt(ahead: string, previous: string): Markup | null {
  for (const rule of RULES) {
    const markup = rule(ahead, previous);
    if (markup) return markup;
  }
  return null;
}
