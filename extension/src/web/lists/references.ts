/** Cuts a pasted block into one text for each paper that it names. When in doubt it cuts: a piece
 * too many is shown as not recognised, but two papers in one text would give only one. */

export interface Reference {
  text: string;
  /** Its lines and links, where it has several. Any of them may prove to be another paper. */
  parts: string[];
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
/** "Okafor, A.", "Okafor AB,", "A. Okafor" or "Ada Okafor, ". */
const AUTHORS =
  /^(?:\p{Lu}\.[\s\p{Lu}-]|\S+(?: \S+)?,? \p{Lu}{1,3}[.,]|\p{Lu}\S+(?: (?:and|\p{Lu}\S*)){1,4}[,.](?: |$)|\S+ et al)/u;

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

/** After the bracket that closes the entry. One that is never closed stops at a blank line, or
 * before the next entry. */
function endOfBibtex(text: string, entry: RegExpExecArray): number {
  const [open, close] = entry[2] === "(" ? "()" : "{}";
  const start = entry.index + entry[0].length;
  const next = start + (/\n\s*@\w+\s*[{(]|$/.exec(text.slice(start))?.index ?? 0);
  let depth = 1;
  for (let at = start; at < next; at++) {
    depth += Number(text[at] === open) - Number(text[at] === close);
    if (depth === 0) return at + 1;
  }
  return start + text.slice(start, next).search(/\n\s*\n|$/);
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

/** Joins the lines that were wrapped from one citation or title. */
function groupLines(lines: string[]): string[][] {
  const groups: string[][] = [];
  let group: string[] = [];
  let isCitation = false;
  for (const line of lines) {
    const text = line.replace(MARKER, "");
    if (!line) group = [];
    else if (text === line && group.length > 0 && continues(group, line, isCitation)) {
      group.push(line);
    } else {
      group = [text];
      groups.push(group);
      isCitation = AUTHORS.test(text) || (text !== line && /\.(?: |$)/.test(text));
    }
  }
  return groups;
}

function continues(group: string[], line: string, isCitation: boolean): boolean {
  const previous = group.at(-1) as string;
  if (isOnlyLinks(previous)) return false;
  if (isOnlyLinks(line)) return isCitation && LEADS_TO_LINK.test(previous);
  if (UNFINISHED.test(previous) || CONTINUATION.test(line)) return true;
  // A citation goes on until it has its year and has come to a stop.
  return isCitation && !(hasYear(group) && (/[.\d)]$/.test(previous) || AUTHORS.test(line)));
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
  return [{ text, parts: [...new Set([...lines, ...links])].filter((part) => part !== text) }];
}
