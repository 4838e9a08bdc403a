/** Builders for the changes that views often make. This module is small, and needs no store. */

import { generateKeyBetween, generateNKeysBetween } from "fractional-indexing";
import { newId } from "./ids";
import type { Change, MutationArgs, PaperClaim, UndoableChange } from "./mutations";
import type { Note, ReadingStatus } from "./rows";

export function setStatus(paperId: string, status: ReadingStatus | null): UndoableChange {
  return { name: "reading.set", args: { paper_id: paperId, status } };
}

/** Names a paper that the server may not know. Further changes can use the id at once, and it
 * stays valid if the server turns out to know the paper. */
export function claimPaper(claim: PaperClaim): { id: string; change: Change } {
  const id = newId();
  const { title, authors, abstract, venue, year, url, pdf_url, links, csl, citation_count } = claim;
  const bare = { title, authors, abstract, venue, year, url, pdf_url, links, csl, citation_count };
  return { id, change: { name: "paper.save", args: { id, claim: bare } } };
}

/** Claims a paper and puts it in the library. */
export function savePaper(
  claim: PaperClaim,
  status: ReadingStatus = "to_read",
): { id: string; changes: Change[] } {
  const { id, change } = claimPaper(claim);
  return { id, changes: [change, setStatus(id, status)] };
}

export function createList(spaceId: string, name: string): { id: string; change: Change } {
  const id = newId();
  return { id, change: { name: "list.create", args: { id, space_id: spaceId, name } } };
}

/** Adds papers at the end of a list. */
export function addToList(listId: string, paperIds: string[]): UndoableChange {
  const papers = paperIds.map((paper_id) => ({ paper_id }));
  return { name: "entry.add", args: { list_id: listId, papers } };
}

export function removeFromList(listId: string, paperIds: string[]): UndoableChange {
  return { name: "entry.remove", args: { list_id: listId, paper_ids: paperIds } };
}

/** How a note looks until the server has seen it. */
export function newNote(authorId: string, args: MutationArgs["note.create"], at: string): Note {
  return {
    id: args.id,
    space_id: args.space_id,
    paper_id: args.paper_id,
    author_id: authorId,
    parent_id: args.parent_id ?? null,
    body: args.body,
    tags: args.tags ?? [],
    quote: args.quote ?? null,
    source: args.source ?? null,
    colour: args.colour ?? null,
    conflicts: [],
    hidden: false,
    created_at: at,
    posted_at: at,
    updated_at: at,
    deleted_at: null,
  };
}

export function deleteNote(note: Pick<Note, "id" | "body">): UndoableChange {
  return { name: "note.delete", args: { id: note.id, base_body: note.body } };
}

/** Positions for entries dropped between two others. Null stands for an end of the list. */
export function positionsBetween(
  before: string | null,
  after: string | null,
  count: number,
): string[] {
  let low = before;
  // If the neighbours have one key, nothing lies between them, and just after is the next best.
  let high = before !== null && after !== null && before >= after ? `${before}1` : after;
  // Narrowing at random keeps two devices that drop into one gap from making such a pair.
  for (const toss of crypto.getRandomValues(new Uint8Array(12))) {
    const middle = generateKeyBetween(low, high);
    if (toss % 2) low = middle;
    else high = middle;
  }
  return generateNKeysBetween(low, high, count);
}

export function positionBetween(before: string | null, after: string | null): string {
  return positionsBetween(before, after, 1)[0] as string;
}
