/** Cuts a pasted block into one text for each paper that it names. */

const BIBTEX_START = /^\s*@(\w+)\s*[{(]/;
const BIBTEX_OTHER = /^(comment|string|preamble)$/i;
const MARKER = /^(?:\[\d{1,4}\]\s*|\(?\d{1,3}[.)]\s+|[-*•–]\s+(?:\[[ x]\]\s+)?)/;
const LINK = /^(?:https?:\/\/|www\.|(?:arxiv|doi|pmid):|10\.\d{4,9}\/|\d{4}\.\d{4,5}(?:v\d+)?$)/i;
const YEAR = /\b(?:19|20)\d\d[a-z]?\b/;
const UNFINISHED = /(?:[,&:-]|\b(?:and|of|in|for|the|on|with))$/i;
const LEADS_TO_LINK = /(?:[,:]|\b(?:url|doi|at|preprint))$/i;
const CONTINUATION = /^(?:and|by|for|from|in|of|via|with)\s/;

export function splitReferences(pasted: string): string[] {
  const lines = pasted.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  const references: string[] = [];
  let prose: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const kind = BIBTEX_START.exec(lines[at] as string)?.[1];
    if (!kind) {
      prose.push((lines[at] as string).trim().replace(/^%.*/, ""));
      continue;
    }
    references.push(...splitProse(prose));
    prose = [];
    const end = endOfBibtex(lines, at);
    if (!BIBTEX_OTHER.test(kind)) references.push(lines.slice(at, end + 1).join("\n"));
    at = end;
  }
  references.push(...splitProse(prose));
  return [...new Set(references.map((text) => text.trim()).filter(Boolean))];
}

/** The line that closes the entry. One that is never closed stops before the next entry. */
function endOfBibtex(lines: string[], start: number): number {
  const [open, close] = /^[^{]*\(/.test(lines[start] as string) ? "()" : "{}";
  let depth = 0;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] as string;
    if (at > start && BIBTEX_START.test(line)) return at - 1;
    for (const character of line) depth += Number(character === open) - Number(character === close);
    if (depth <= 0) return at;
  }
  return lines.length - 1;
}

function splitProse(lines: string[]): string[] {
  const paragraphs = groupBy(lines, (line, previous) => !line || !previous)
    .map((paragraph) => paragraph.filter(Boolean))
    .filter((paragraph) => paragraph.length > 0);
  return paragraphs
    .flatMap((paragraph) => splitParagraph(paragraph))
    .flatMap((group) => splitLinks(group.join("\n").replace(MARKER, "")));
}

/** Under a numbered citation it may be that paper's link or another's. Looked up apart, the two
 * give one paper at worst. Joined, the link would win and the citation be dropped unseen. */
function isBareLink(line: string): boolean {
  return LINK.test(line) && !/\s|\.$/.test(line);
}

function splitParagraph(lines: string[]): string[][] {
  if (lines.slice(0, 2).some((line) => MARKER.test(line)))
    return groupBy(
      lines,
      (line, previous, group) =>
        MARKER.test(line) ||
        (isBareLink(line) && !LEADS_TO_LINK.test(previous)) ||
        (group.length === 1 && isBareLink(previous)),
    );
  // A citation has a year somewhere and ends with a full stop. A title seldom has either.
  const prose = lines.filter((line) => !LINK.test(line));
  const citations = prose.some((line) => YEAR.test(line)) && prose.at(-1)?.endsWith(".");
  return groupBy(lines, (line, previous, group) => {
    if (LINK.test(line) || LINK.test(previous)) return true;
    if (UNFINISHED.test(previous) || CONTINUATION.test(line)) return false;
    return !citations || (previous.endsWith(".") && group.some((seen) => YEAR.test(seen)));
  });
}

/** "id, id id" on one line is several references. */
function splitLinks(text: string): string[] {
  const words = text.split(/[,;]?\s+|[,;](?=https?:|\d{4}\.\d{4})/).filter(Boolean);
  return words.every((word) => LINK.test(word)) ? words : [text];
}

function groupBy(
  lines: string[],
  startsGroup: (line: string, previous: string, group: string[]) => boolean,
): string[][] {
  const groups: string[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group && !startsGroup(line, group.at(-1) as string, group)) group.push(line);
    else groups.push([line]);
  }
  return groups;
}
