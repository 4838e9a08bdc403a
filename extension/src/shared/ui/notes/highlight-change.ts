import { newId } from "../../model/ids";
import type { Change } from "../../model/mutations";
import type { Colour, Note, NoteSource, Quote } from "../../model/rows";

interface Wanted {
  accountId: string;
  /** The audience that the author has in mind, if it is a team. */
  spaceId?: string;
  /** Makes the note in that team at once, where otherwise its editor only proposes it. */
  shared?: boolean;
  paperId: string;
  quote: Quote;
  source?: NoteSource;
  /** Null if any will do. */
  colour: Colour | null;
}

const sameWords = (a: Quote, b: Quote) =>
  a.exact === b.exact && a.prefix === b.prefix && a.suffix === b.suffix;

/** A highlight, private unless `shared`. Words that the account has highlighted already for the same audience
 * keep their one note. A note for another audience is left alone. */
export function highlightChange(wanted: Wanted, notes: Note[]): { id: string; change: Change } {
  const { accountId, spaceId = accountId, paperId, quote, source, colour } = wanted;
  const twin = notes.find(
    (note) =>
      note.author_id === accountId &&
      note.space_id === spaceId &&
      !note.deleted_at &&
      note.quote &&
      sameWords(note.quote, quote),
  );
  if (twin) {
    const args = { id: twin.id, colour: colour ?? twin.colour };
    return { id: twin.id, change: { name: "note.edit", args } };
  }
  const space_id = wanted.shared ? spaceId : accountId;
  const note = { id: newId(), space_id, paper_id: paperId, body: "", quote };
  const args = { ...note, ...(source && { source }), colour: colour ?? "yellow" };
  return { id: note.id, change: { name: "note.create", args } };
}
