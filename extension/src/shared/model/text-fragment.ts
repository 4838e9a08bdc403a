/** Links that make a browser scroll to a quote. The server's exports write the same ones. */

import type { Quote } from "./rows";

/** Each term must lie within one paragraph, so a long quote is named by its two ends. */
const TERM_WORDS = 4;
/** The page shows a formula as something other than its TeX. */
const BREAK = /\$[^$]*\$|(?<=[.!?:]) /;

const encode = (term: string) =>
  encodeURIComponent(term).replace(
    /[-!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );

function directive({ prefix, exact, suffix }: Quote): string {
  // Browsers match whole words only.
  const head = /[A-Za-zÀ-ž\d]*$/.exec(prefix)?.[0] ?? "";
  const tail = /^[A-Za-zÀ-ž\d]*/.exec(suffix)?.[0] ?? "";
  const whole = `${head}${exact}${tail}`.replace(/\s+/g, " ").trim();
  const runs = whole.split(BREAK).flatMap((run) => (run.trim() ? [run.trim().split(" ")] : []));
  const [first, last = first] = [runs[0], runs.at(-1)];
  if (!first || !last) return "";
  if (runs.length > 1 || first.length > 2 * TERM_WORDS) {
    const ends = [first.slice(0, TERM_WORDS), last.slice(-TERM_WORDS)];
    return ends.map((words) => encode(words.join(" "))).join(",");
  }
  const text = encode(first.join(" "));
  if (first.length >= TERM_WORDS || whole.includes("$")) return text;
  // So few words may well stand earlier on the page too.
  const before = /(?:^|\s)([^\s$]+)\s*$/.exec(prefix.slice(0, prefix.length - head.length))?.[1];
  const after = /^\s*([^\s$]+)(?:\s|$)/.exec(suffix.slice(tail.length))?.[1];
  return `${before ? `${encode(before)}-,` : ""}${text}${after ? `,-${encode(after)}` : ""}`;
}

export function linkToQuote(url: string, quote: Quote | null): string {
  const text = quote && directive(quote);
  return text && !url.includes(":~:")
    ? `${url}${url.includes("#") ? "" : "#"}:~:text=${text}`
    : url;
}
