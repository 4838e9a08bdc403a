import { useEffect, useRef, useState } from "preact/hooks";
import type { Change } from "../../model/mutations";
import type { Note } from "../../model/rows";
import { useClient } from "../base/hooks";
import { toastError } from "../base/toast";

export type NoteText = { body: string; tags: string[]; space_id: string };

/** What is in an editor. `base` is the note as the writer last saw it: the server merges against
 * that, so a change that arrives meanwhile never has to touch the editor. */
export type Draft = NoteText & { version: 1; base: NoteText };

export function draftOf({ body, tags, space_id }: NoteText): Draft {
  const base = { body, tags, space_id };
  return { version: 1, ...base, base };
}

const without = (tags: string[], others: string[]) => tags.filter((tag) => !others.includes(tag));

export function hasWriting({ body, tags, base }: Draft): boolean {
  return body !== base.body || tags.join("\n") !== base.tags.join("\n");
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

export interface DraftState {
  draft: Draft | null;
  /** True for a draft from an earlier visit, which should not take the focus. */
  restored: boolean;
  /** Opens the editor, unless it is open or has a draft waiting. */
  open(fresh: Draft): void;
  /** Null closes the editor and forgets the draft. */
  set(draft: Draft | null): void;
}

/** An editor's content, stored on every keystroke since a popup closes without warning.
 * `keys` are all the names that it may have been stored under, the present one first. */
export function useDraft(keys: string[]): DraftState {
  const client = useClient();
  const [{ draft, restored }, setState] = useState({
    draft: null as Draft | null,
    restored: false,
  });
  const loading = useRef<Promise<Draft | null>>(undefined);
  loading.current ??= Promise.all(keys.map((key) => client.loadDraft(key))).then(
    (found) => (found.find(Boolean) as Draft | undefined) ?? null,
    () => null,
  );
  useEffect(() => {
    loading.current?.then((kept) => {
      if (kept) setState((now) => (now.draft ? now : { draft: kept, restored: true }));
    });
  }, []);

  return {
    draft,
    restored,
    open(fresh) {
      loading.current?.then((kept) => {
        setState((now) => ({ draft: now.draft ?? kept ?? fresh, restored: false }));
      });
    },
    set(next) {
      loading.current = Promise.resolve(next);
      setState((now) => ({ ...now, draft: next }));
      keys.forEach((key, index) => {
        const kept = index === 0 && next && hasWriting(next) ? next : null;
        client.saveDraft(key, kept).catch(toastError);
      });
    },
  };
}
