/** Says which entry of a reference list each citation means, and names none when unsure. */
import { type EntryKey, entryKey, type ReferenceEntry } from "./entry";
import {
  type AuthorYearCitation,
  findCitations,
  type InTextCitation,
  type LabelCitation,
  labelsIn,
  type Span,
} from "./find";
import { nameWords } from "./names";

export interface ResolvedCitation extends Span {
  /** An index into the reference list. */
  entry: number;
}

function endsWithName(author: string[] | undefined, name: string): boolean {
  const cited = nameWords(name).join("");
  return !!author?.some((_, at) => author.slice(at).join("") === cited);
}

function authorsAgree(key: EntryKey, names: string[], etAl: boolean): boolean {
  const count = key.etAl ? Number.POSITIVE_INFINITY : key.authors.length;
  return (
    (etAl ? count > names.length : count === names.length) &&
    names.every((name, at) => endsWithName(key.authors[at], name))
  );
}

export class ReferenceList {
  private readonly keys: (EntryKey & { entry: number })[];

  constructor(entries: ReferenceEntry[]) {
    this.keys = entries.map((one, entry) => ({ ...entryKey(one), entry }));
  }

  /** The citations in a text that name exactly one entry. */
  citationsIn(text: string): ResolvedCitation[] {
    return findCitations(text).flatMap((citation) => this.resolve(citation) ?? []);
  }

  /** The entries for a selection that may lack its brackets, such as a raised "3,7". */
  entriesOfNumbers(text: string): number[] {
    const labels = labelsIn(text.trim().replace(/^[([]|[)\]]$/g, ""), 0);
    return labels.flatMap((citation) => this.resolve(citation)?.entry ?? []);
  }

  resolve(citation: InTextCitation): ResolvedCitation | null {
    return "label" in citation ? this.byItsLabel(citation) : this.byItsAuthors(citation);
  }

  private byItsLabel({ start, end, label, bracket }: LabelCitation): ResolvedCitation | null {
    // "[1, 500]" in a paper with 40 references is an interval.
    if (!bracket.every((one) => this.keys.some((key) => key.label === one))) return null;
    const [key, other] = this.keys.filter((key) => key.label === label);
    return key && !other ? { start, end, entry: key.entry } : null;
  }

  private byItsAuthors({ end, readings, etAl, year }: AuthorYearCitation): ResolvedCitation | null {
    for (const { start, names } of readings) {
      const found = this.keys.filter((key) => key.year === year && authorsAgree(key, names, etAl));
      // Styles keep "et al." for three authors or more, though people also write it for two.
      const many = found.filter((key) => key.etAl || key.authors.length > 2);
      const [key, other] = many.length ? many : found;
      if (key) return other ? null : { start, end, entry: key.entry };
    }
    return null;
  }
}
