/** A record's fields as a form shows them, and the edit that a filled form comes to. */

import type { CslDate, CslName } from "../../shared/model/csl";
import { identifierOf, type RecordEdit, recordOf } from "../../shared/model/record-edits";
import { nameOfVariable } from "../../shared/model/record-needs";
import type { Json, Paper } from "../../shared/model/rows";

const words = (text: string) => text.split(" ");

/** The commonest come first. */
export const TYPES = words(
  "article-journal paper-conference article book chapter thesis report webpage manuscript " +
    "software dataset patent document article-magazine article-newspaper bill broadcast classic " +
    "collection entry entry-dictionary entry-encyclopedia event figure graphic hearing interview " +
    "legal_case legislation map motion_picture musical_score pamphlet performance periodical " +
    "personal_communication post post-weblog regulation review review-book song speech standard " +
    "treaty",
);
export const NAME_FIELDS = words(
  "author editor translator container-author collection-editor compiler composer contributor " +
    "director editorial-director illustrator interviewer original-author recipient " +
    "reviewed-author chair curator executive-producer guest host narrator organizer performer " +
    "producer script-writer series-creator",
);
export const DATE_FIELDS = words(
  "issued accessed event-date original-date submitted available-date",
);
const TEXT_FIELDS = words(
  "title-short container-title container-title-short collection-title collection-number volume " +
    "volume-title number-of-volumes issue number page number-of-pages chapter-number section " +
    "part-number part-title edition version publisher publisher-place genre medium status " +
    "event-title event-place original-title original-publisher original-publisher-place ISBN " +
    "ISSN PMID PMCID language note archive archive_location archive-place archive_collection " +
    "call-number authority jurisdiction dimensions scale references reviewed-title " +
    "supplement-number",
);
const FIRST = words("title author issued");
const LAST = words("DOI arxiv citation-key URL pdf_url abstract");
export const FIELDS = [
  ...new Set([...FIRST, ...NAME_FIELDS, ...TEXT_FIELDS, ...DATE_FIELDS, ...LAST]),
];

const USUAL: Record<string, string> = {
  "article-journal": "container-title volume issue page",
  "article-magazine": "container-title page",
  "article-newspaper": "container-title page",
  "paper-conference": "container-title volume page publisher",
  article: "publisher",
  book: "editor edition publisher publisher-place ISBN",
  chapter: "container-title editor page publisher publisher-place ISBN",
  thesis: "genre publisher",
  report: "number publisher",
  webpage: "container-title accessed",
  software: "version publisher",
  dataset: "version publisher",
};

const LABELS: Record<string, string> = {
  "article-journal": "Journal article",
  "paper-conference": "Conference paper",
  article: "Preprint",
  chapter: "Book chapter",
  webpage: "Web page",
  document: "Other",
  "article-magazine": "Magazine article",
  "article-newspaper": "Newspaper article",
  "post-weblog": "Blog post",
  editor: "Editors",
  translator: "Translators",
  page: "Pages",
  genre: "Kind",
  "title-short": "Short title",
  "container-title-short": "Journal abbreviation",
  "collection-title": "Series",
  "collection-number": "Number in series",
  "publisher-place": "Place",
  "event-title": "Event",
  arxiv: "arXiv id",
  pdf_url: "PDF address",
  PMID: "PubMed id",
};

/** Of a field, or of a type. */
export function labelOf(name: string, type = ""): string {
  if (name === "container-title" && !/^(?:article-|paper-conference|chapter)/.test(type)) {
    return "Published in";
  }
  const plain = nameOfVariable(name, type) ?? name.replace(/[-_]/g, " ");
  return LABELS[name] ?? plain.charAt(0).toUpperCase() + plain.slice(1);
}

/** Those that the type usually has, and any others that are wanted, in the form's order. */
export function fieldsFor(type: string, wanted: string[]): string[] {
  const usual = words(USUAL[type] ?? "container-title");
  const middle = FIELDS.filter((name) => wanted.includes(name) && !LAST.includes(name));
  return [...new Set([...FIRST, ...usual, ...middle, ...LAST])];
}

function nameText(name: CslName | string): string {
  if (typeof name === "string") return name;
  if (name.literal) return name.literal === "others" ? "others" : `{${name.literal}}`;
  const family = [name["dropping-particle"], name["non-dropping-particle"], name.family];
  return [family.filter(Boolean).join(" "), name.suffix, name.given].filter(Boolean).join(", ");
}

function dateText(date: CslDate): string {
  const iso = (parts: number[]) => parts.map((part) => String(part).padStart(2, "0")).join("-");
  return date["date-parts"]?.map(iso).join("/") ?? date.literal ?? date.raw ?? "";
}

function valueIn(paper: Paper, field: string): unknown {
  const identifier = (scheme: string) =>
    paper.identifiers.find((one) => one.startsWith(scheme))?.slice(scheme.length);
  const { abstract, pdf_url, citation_key } = paper;
  const plain = { abstract, pdf_url, "citation-key": citation_key, arxiv: identifier("arxiv:") };
  const fallback = paper.csl ? {} : { DOI: identifier("doi:"), URL: paper.url };
  return ({ ...recordOf(paper), ...fallback, ...plain } as Record<string, unknown>)[field];
}

export function textOf(paper: Paper, field: string): string {
  const value = valueIn(paper, field);
  if (value == null) return "";
  if (Array.isArray(value)) return value.map(nameText).join("\n");
  return typeof value === "object" ? dateText(value) : String(value);
}

function valueOfText(paper: Paper, field: string, text: string): Json {
  if (!text) return null;
  if (DATE_FIELDS.includes(field)) return { raw: text };
  if (NAME_FIELDS.includes(field)) {
    const known = (valueIn(paper, field) ?? []) as CslName[];
    const lines = text.split("\n").map((line) => line.trim());
    return lines.filter(Boolean).map((line) => {
      const literal = /^\{(.+)\}$/.exec(line)?.[1];
      return (known.find((name) => nameText(name) === line) ??
        (literal ? { literal } : line)) as Json;
    });
  }
  return text;
}

/** What the server would refuse, so that an edit made offline is not lost to that later. */
export function problemWith(field: string, text: string): string {
  if (!text) return "";
  if ((field === "DOI" || field === "PMID" || field === "arxiv") && !identifierOf(field, text)) {
    return `This is not a valid ${labelOf(field)}.`;
  }
  if ((field === "URL" || field === "pdf_url") && !/^https?:\/\/[^\s/]\S*$/i.test(text)) {
    return "An address starts with https:// or http://, and has no space.";
  }
  if (field === "citation-key" && !/^[^\s,{}"#%\\~=@]{1,100}$/.test(text)) {
    return 'A citation key has at most 100 characters, and no space or ,{}"#%\\~=@';
  }
  return "";
}

/** `shown` is what the form started from, and `baseline` that without the space's own edit. */
export function editFrom(
  typed: Record<string, string>,
  shown: Paper,
  baseline: Paper,
): { changes: RecordEdit; restore: string[] } {
  const changes: RecordEdit = {};
  const restore: string[] = [];
  for (const [field, raw] of Object.entries(typed)) {
    const text = raw.trim();
    if (text === textOf(shown, field)) continue;
    if (text === textOf(baseline, field)) restore.push(field);
    else changes[field] = valueOfText(shown, field, text);
  }
  return { changes, restore };
}
