/** A person's changes to a paper's record. The server's twin is papers/edits.py. */

import type { CslDate, CslItem, CslName } from "./csl";
import { identifyLink } from "./links";
import type { Json, Paper } from "./rows";

/** CSL variables by name, and `arxiv` and `pdf_url`. Null empties one. A name may be a string. */
export type RecordEdit = Record<string, Json>;

const SCHEMES = { DOI: "doi", PMID: "pmid", arxiv: "arxiv" };
const PLAIN = {
  abstract: "abstract",
  URL: "url",
  pdf_url: "pdf_url",
  "citation-key": "citation_key",
};

/** The paper's record. A paper that came without one has what its plain fields say. */
export function recordOf(paper: Paper): CslItem {
  const { title, authors, year, venue } = paper;
  return (
    paper.csl ?? {
      title: title ?? undefined,
      // As strings, which only the server splits.
      author: authors.length > 0 ? (authors as CslName[]) : undefined,
      issued: year ? { "date-parts": [[year]] } : undefined,
      "container-title": venue ?? undefined,
    }
  );
}

export function identifierOf(field: keyof typeof SCHEMES, typed: string): string | null {
  const value = typed.replace(/[.,;]$/, ""); // as it ends a reference
  const found = identifyLink(value) ?? identifyLink(`${SCHEMES[field]}:${value}`);
  return found?.startsWith(`${SCHEMES[field]}:`) ? found : null;
}

function displayName(name: CslName | string): string {
  if (typeof name === "string") return name.replace(/^([^,]+),\s*([^,]+)$/, "$2 $1");
  const particle = name["dropping-particle"] ?? name["non-dropping-particle"];
  return name.literal ?? [name.given, particle, name.family, name.suffix].filter(Boolean).join(" ");
}

function yearOf(date: CslDate | undefined): number | null {
  return date?.["date-parts"]?.[0]?.[0] ?? (Number(date?.raw?.match(/\d{4}/)?.[0]) || null);
}

/** The first of a paper's appearances is the one that its fields describe. */
function withFirstAppearance(paper: Paper): Paper {
  const { title, venue, year, url, pdf_url } = paper;
  const appearances = paper.appearances.map((one, at) =>
    at === 0 ? { ...one, title, venue, year, url, pdf_url } : one,
  );
  return { ...paper, appearances };
}

export function unedited(paper: Paper): Paper {
  const { original, edit: _, ...rest } = paper;
  return original ? withFirstAppearance({ ...rest, ...original }) : rest;
}

/** How the paper looks with exactly this edit. The server's reading of it may be a little tidier. */
export function withEdit(edited: Paper, edit: RecordEdit): Paper {
  const original = unedited(edited);
  if (Object.keys(edit).length === 0) return original;
  const entries = Object.entries({ ...recordOf(original), ...edit });
  const csl: CslItem = Object.fromEntries(entries.filter(([, value]) => value != null));
  const paper = { ...original, csl, edit };
  if ("title" in edit) paper.title = csl.title?.replace(/<\/?(?:i|b|su[bp])>/g, "") ?? null;
  if ("issued" in edit) paper.year = yearOf(csl.issued);
  if ("container-title" in edit) paper.venue = csl["container-title"] ?? null;
  if ("author" in edit) {
    paper.authors = (csl.author ?? []).map(displayName).filter((name) => name !== "others");
  }
  for (const [name, field] of Object.entries(PLAIN)) {
    if (name in edit) Object.assign(paper, { [field]: edit[name] });
  }
  for (const [name, scheme] of Object.entries(SCHEMES)) {
    if (!(name in edit)) continue;
    const given = edit[name] && identifierOf(name as keyof typeof SCHEMES, String(edit[name]));
    const others = paper.identifiers.filter((one) => !one.startsWith(`${scheme}:`));
    paper.identifiers = given ? [...others, given].sort() : others;
  }
  const { title, authors, abstract, venue, year, url, pdf_url, identifiers } = original;
  const text = { title, authors, abstract, venue, year, url, pdf_url, identifiers };
  return {
    ...withFirstAppearance(paper),
    original: { ...text, csl: original.csl, citation_key: original.citation_key },
  };
}
