import type { NoteView } from "../../model/client";

export interface Thread {
  id: string;
  /** Null if the note was un-shared or purged, and only the replies remain. */
  root: NoteView | null;
  replies: NoteView[];
}

/** Groups notes, given oldest first, under the note that each answers. Notes on the whole paper
 * come first, then highlights in `readingOrder`, then those that could not be placed. */
export function threadsOf(notes: NoteView[], readingOrder: string[]): Thread[] {
  const byId = new Map(notes.map((note) => [note.id, note]));
  const threads = new Map<string, Thread>();
  for (const note of notes) {
    const id = rootId(note, byId);
    const thread = threads.get(id) ?? { id, root: byId.get(id) ?? null, replies: [] };
    if (note.id !== id) thread.replies.push(note);
    threads.set(id, thread);
  }
  const places = new Map(readingOrder.map((id, place) => [id, place]));
  const rank = ({ id, root }: Thread) => places.get(id) ?? (root?.quote ? places.size : -1);
  return [...threads.values()].sort((a, b) => rank(a) - rank(b));
}

function rootId(note: NoteView, byId: Map<string, NoteView>): string {
  const seen = new Set([note.id]);
  let { id, parent_id: parent } = note;
  while (parent && !seen.has(parent)) {
    seen.add(parent);
    id = parent;
    parent = byId.get(parent)?.parent_id ?? null;
  }
  return id;
}
