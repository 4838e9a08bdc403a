import type { Paper, ReadingStatus } from "../../model/rows";
import { parsePieces } from "../text/pieces";
import { plainText } from "../text/plain";

const OPENING_LENGTH = 90;

export const STATUS_NAMES: Record<ReadingStatus, string> = {
  to_read: "To read",
  reading: "Reading",
  read: "Read",
};

/** The start of an abstract, as raw text, cut between words and never inside markup. */
export function openingWords(abstract: string | null): string {
  if (!abstract) return "Untitled paper";
  if (abstract.length <= OPENING_LENGTH) return abstract;
  const plain = parsePieces(abstract).find(
    ({ kind, styles, end }) => end > OPENING_LENGTH && kind === "text" && styles.length === 0,
  );
  const from = Math.max(plain?.start ?? 0, OPENING_LENGTH);
  // Chinese has no spaces to wait for.
  const rest = /^\S{0,20}/u.exec(abstract.slice(from))?.[0] ?? "";
  return `${(abstract.slice(0, from) + rest).replace(/[\s,.;:]+$/, "")}…`;
}

/** What to call a paper where nothing can be typeset. */
export function paperLabel(paper: Pick<Paper, "title" | "abstract">): string {
  return plainText(paper.title ?? openingWords(paper.abstract));
}

export function venueLabel({ venue, year }: Pick<Paper, "venue" | "year">): string {
  return [venue, year].filter(Boolean).join(" ");
}
