/** What saving a note's draft changes. */

import { type Draft, hasWriting } from "../../model/drafts";
import type { Change } from "../../model/mutations";
import type { Note } from "../../model/rows";

const without = (tags: string[], others: string[]) => tags.filter((tag) => !others.includes(tag));

/** The draft with the audience that its note has now, unless the writer has chosen another. */
export function withPresentAudience(draft: Draft, { space_id }: Note): Draft {
  const chosen = draft.space_id !== draft.base.space_id;
  return {
    ...draft,
    space_id: chosen ? draft.space_id : space_id,
    base: { ...draft.base, space_id },
  };
}

/** Only what the writer changed, so that the rest of a concurrent edit survives. */
export function changesOf(note: Note, draft: Draft): Change[] {
  const { body, tags, space_id, base } = draft;
  const changes: Change[] = [];
  if (hasWriting(draft)) {
    const text = body === base.body ? {} : { body, base_body: base.body };
    const tagging = { add_tags: without(tags, base.tags), remove_tags: without(base.tags, tags) };
    changes.push({ name: "note.edit", args: { id: note.id, ...text, ...tagging } });
  }
  if (space_id !== base.space_id && space_id !== note.space_id) {
    const move: Change = { name: "note.move", args: { id: note.id, space_id } };
    // A team must not glimpse the old text on the way in, nor the new text on the way out.
    return space_id === note.author_id ? [move, ...changes] : [...changes, move];
  }
  return changes;
}
