/** Cuts a pasted block into one text for each paper that it names. When in doubt it cuts: a piece
 * too many is shown as not recognised, but two papers in one text would give only one. */

export interface Reference {
  text: string;
  /** Its lines and links, where it has several. Any of them may prove to be another paper. */
  parts: string[];
  /** What stands beside its link. That may name the paper when the link is unknown. */
  words?: string;
}

export interface Ignored {
  text: string;
  reason: string;
}

const BIBTEX_START = /^[^\S\n]*@(\w+)\s*([{(])/m;
const BIBTEX_OTHER = /^(comment|string|preamble)$/i;
const MARKER = /^(?:\[\d{1,4}\]\s*|\(?\d{1,3}[.)]\s+|[-*•–]\s+(?:\[[ x]\]\s+)?)(?=\S)/;
const LINK_START = String.raw`https?:\/\/|www\.|(?:arxiv|doi|pmid):|10\.\d{4,9}\/|\d{4}\.\d{4,5}\b`;
const LINKS = new RegExp(
  String.raw`(?<![\w/.])(?:${LINK_START})(?:(?![,;](?:${LINK_START})|\]\()[^\s<>"])*`,
  "gi",
);
const FILLER = /\b(?:and|or|see|also|plus|then|vs|cf)\b|[^\p{L}\p{N}]/giu;
const YEAR = /\b(?:19|20)\d\d[a-z]?\b/;
const UNFINISHED = /(?:[,&-]|\b(?:and|of|in|for|the|on|with))$/;
const LEADS_TO_LINK = /(?:[,:]|\b(?:url|doi|at|preprint))$/i;
const CONTINUATION = /^(?:and|by|for|from|in|of|via|with)\s/;
const NAME = String.raw`\p{Lu}[\p{L}'’.-]*(?: (?:\p{Lu}[\p{L}'’.-]*|d[aeiu]|v[ao]n|der)){1,3}`;
/** How a citation opens: "A. Okafor", "Okafor, A.", "Ada Okafor, Bo Lind," or "Ada Okafor." */
const AUTHORS = new RegExp(
  String.raw`^(?:\p{Lu}\.[\s\p{Lu}-]|\S+(?: \S+)?,? \p{Lu}{1,2}[.,]|\S+ et al|` +
    String.raw`${NAME}(?:, (?:and )?${NAME}(?:[,.]|$| and)|(?: and ${NAME})?\.(?: |$)))`,
  "u",
);
const CITATION_TAIL = /^(?:URL|ISBN|ISSN|DOI:?) /i;
/** A citation gives its year within so many lines, not counting those full of names. */
const LINES_TO_YEAR = 5;

export function splitReferences(pasted: string): { references: Reference[]; ignored: Ignored[] } {
  const references = new Map<string, Reference>();
  const ignored: Ignored[] = [];
  function add(reference: Reference) {
    if (!references.has(reference.text)) references.set(reference.text, reference);
    else ignored.push({ text: reference.text, reason: "Repeats an earlier line" });
  }

  let rest = pasted.replace(/\r\n?|[\u2028\u2029]/g, "\n");
  const hasBibtex = BIBTEX_START.test(rest);
  while (rest) {
    const entry = BIBTEX_START.exec(rest);
    const lines = rest.slice(0, entry?.index).split("\n");
    const prose = lines.map((line) => {
      const text = line.trim();
      if (!hasBibtex || !/^(?:%|,$)/.test(text)) return text;
      ignored.push({ text, reason: "A BibTeX comment" });
      return "";
    });
    for (const group of groupLines(prose)) splitLinks(group).forEach(add);
    if (!entry) break;
    const end = endOfBibtex(rest, entry);
    const text = rest.slice(entry.index, end).trim();
    if (BIBTEX_OTHER.test(entry[1] as string)) ignored.push({ text, reason: "Names no paper" });
    else add({ text, parts: [] });
    rest = rest.slice(end);
  }
  return { references: [...references.values()], ignored };
}

/** After the bracket that closes the entry. One that is never closed stops at a blank line, before
 * the next entry, or before a line that is neither indented nor a field. */
function endOfBibtex(text: string, entry: RegExpExecArray): number {
  const [open, close] = entry[2] === "(" ? "()" : "{}";
  const start = entry.index + entry[0].length;
  const next = start + (/\n\s*@\w+\s*[{(]|$/.exec(text.slice(start))?.index ?? 0);
  let depth = 1;
  for (let at = start; at < next; at++) {
    depth += Number(text[at] === open) - Number(text[at] === close);
    if (depth === 0) return at + 1;
  }
  return start + text.slice(start, next).search(/\n\s*\n|\n(?![\s})]|[\w-]+\s*=)|$/);
}

function linksIn(text: string): string[] {
  const links = (text.match(LINKS) ?? []).map((link) =>
    // A closing bracket is the link's own only if the link opened one.
    link.replace(link.includes("(") ? /[.,;:\]]+$/ : /[.,;:)\]]+$/, ""),
  );
  return links.filter((link) => /[\d/.]/.test(link));
}

const withoutLinks = (text: string) => text.replace(LINKS, " ");
const isOnlyLinks = (text: string) =>
  linksIn(text).length > 0 && !withoutLinks(text).replace(FILLER, "");
const hasYear = (lines: string[]) => lines.some((line) => YEAR.test(withoutLinks(line)));

/** What a line opens. A numbered citation has another under it, so its end is known. */
type Kind = "title" | "citation" | "numbered";

/** Joins the lines that were wrapped from one citation or title. */
function groupLines(lines: string[]): string[][] {
  const groups: string[][] = [];
  let group: string[] = [];
  let kind: Kind = "title";
  for (const [at, line] of lines.entries()) {
    if (!line) group = [];
    else if (!MARKER.test(line) && group.length > 0 && continues(group, line, kind)) {
      group.push(line);
    } else {
      group = [line.replace(MARKER, "")];
      groups.push(group);
      kind = kindOf(lines.slice(at, at + 10 * LINES_TO_YEAR));
    }
  }
  return groups;
}

function kindOf([first = "", ...rest]: string[]): Kind {
  const text = first.replace(MARKER, "");
  if (!AUTHORS.test(text) && !(text !== first && /[.,](?: |$)/.test(text))) return "title";
  const end = rest.findIndex((line) => !line || MARKER.test(line));
  if (first.startsWith("[") && rest[end]?.startsWith("[")) return "numbered";
  const following = (end < 0 ? rest : rest.slice(0, end)).filter(
    (line) => hasYear([line]) || line.split(",").length < 3,
  );
  return hasYear([text, ...following.slice(0, LINES_TO_YEAR)]) ? "citation" : "title";
}

function continues(group: string[], line: string, kind: Kind): boolean {
  const previous = group.at(-1) as string;
  if (isOnlyLinks(previous)) return false;
  if (isOnlyLinks(line)) return kind !== "title" && LEADS_TO_LINK.test(previous);
  if (UNFINISHED.test(previous) || CONTINUATION.test(line)) return true;
  if (kind === "title") return false;
  if (!hasYear(group) || CITATION_TAIL.test(line)) return true;
  if (kind === "numbered") return !previous.endsWith(".") || /[.,]/.test(line);
  // It may be complete. Titles seldom have a full stop, and the next citation opens with names.
  return !/[.\d)]$/.test(previous) && line.includes(".") && !AUTHORS.test(line);
}

/** Several links are several papers, unless they are in a citation, which may give two for one. */
function splitLinks(lines: string[]): Reference[] {
  const text = lines.join("\n");
  const links = linksIn(text);
  const alone = (one: string) => ({ text: one, parts: [] });
  if (isOnlyLinks(text)) return links.map(alone);
  if (links.length > 1 && !hasYear(lines)) {
    return [withoutLinks(text).replace(/\s+/g, " ").trim(), ...links].map(alone);
  }
  const parts = [...new Set([...lines, ...links])].filter((part) => part !== text);
  if (links.length === 0) return [{ text, parts }];
  const words = withoutLinks(text).replace(/[[\]()<>]/g, " ");
  return [{ text, parts, words: words.trim() }];
}
