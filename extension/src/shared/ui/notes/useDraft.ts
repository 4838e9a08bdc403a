/** Keeps what is typed in any editor, at each key, since a popup closes without warning.
 *
 * Each editor writes under an id of its own, so that tabs never overwrite each other. One that
 * goes on with a stored draft moves it to its own id at the first key. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type Draft,
  type DraftPlace,
  draftOf,
  hasWriting,
  type StoredDraft,
} from "../../model/drafts";
import { newId } from "../../model/ids";
import { useClient, useQuery } from "../base/hooks";
import { toast, toastError } from "../base/toast";

/** The ids that this page's editors show, or have dropped: the store reports a moment late. */
const inUse = signal<ReadonlySet<string>>(new Set());

function setInUse(id: string, used: boolean): void {
  if (inUse.peek().has(id) === used) return;
  const ids = new Set(inUse.peek());
  if (used) ids.add(id);
  else ids.delete(id);
  inUse.value = ids;
}

/** The drafts that no editor on this page has open, newest first. */
export function useWaitingDrafts(): StoredDraft[] {
  return (useQuery("drafts") ?? []).filter(({ id }) => !inUse.value.has(id));
}

interface Editing {
  draft: Draft;
  /** Where it is stored, if it is. */
  id?: string;
  /** Whether this editor wrote it there. */
  own?: boolean;
}

export interface DraftState {
  draft: Draft | null;
  /** Counts the times that the user asked for the editor. A draft that opens by itself does not
   * count, so that it does not take the keyboard. */
  openings: number;
  /** Other drafts for this place. */
  waiting: StoredDraft[];
  /** Opens the editor at once, unless it is open. */
  open(fresh: Draft): void;
  /** Goes on with a stored draft. What the editor held stays stored. */
  resume(stored: StoredDraft): void;
  /** Does nothing once the editor is closed. */
  edit(changes: Partial<Draft>): void;
  /** Forgets the draft, once its text is saved. */
  close(): void;
  /** Forgets the draft, and offers Undo. */
  discard(): void;
}

/** `places` are all the names that the editor's place has had, the present one first. */
export function useDraft(places: DraftPlace[]): DraftState {
  const client = useClient();
  const stored = useQuery("drafts");
  const waiting = (stored ?? []).filter(
    ({ id, place }) => places.includes(place) && !inUse.value.has(id),
  );
  // Several events may come between two renders, and each must see what the last one did.
  const editing = useRef<Editing | null>(null);
  const [shown, setShown] = useState<Editing | null>(null);
  const [openings, setOpenings] = useState(0);
  const life = useRef({ loaded: false, unmounted: false }).current;
  const newDraftId = () => `${places[0]}#${newId()}`;

  function show(next: Editing | null) {
    editing.current = next;
    if (next?.id) setInUse(next.id, true);
    setShown(next);
  }

  function leave() {
    if (editing.current?.id) setInUse(editing.current.id, false);
  }

  function edit(changes: Partial<Draft>) {
    const before = editing.current;
    if (!before || life.unmounted) return;
    const draft = { ...before.draft, ...changes };
    const id = (before.own && before.id) || newDraftId();
    show({ draft, id, own: true });
    client
      .saveDraft(id, hasWriting(draft) ? draft : null)
      .then(() => (before.id && before.id !== id ? client.saveDraft(before.id, null) : undefined))
      .catch(toastError);
  }

  function close() {
    // A save may end after the editor has left the page.
    const id = editing.current?.id;
    show(null);
    if (id) client.saveDraft(id, null).catch(toastError);
  }

  function discard() {
    const draft = editing.current?.draft;
    close();
    if (!draft || !hasWriting(draft)) return;
    const id = newDraftId();
    toast("Draft discarded", {
      undo() {
        if (!editing.current && !life.unmounted) show({ draft, id, own: true });
        return client.saveDraft(id, draft);
      },
    });
  }

  useLayoutEffect(() => {
    if (!stored) return;
    const now = editing.current;
    const kept = stored.find(({ id }) => id === now?.id);
    if (!life.loaded && waiting[0] && !(now && hasWriting(now.draft))) show(waiting[0]);
    // Another tab took it over, but what stands in this editor is still unsaved.
    else if (now?.own && !kept && hasWriting(now.draft)) edit({});
    else if (now?.id && !now.own && !openings) show(kept ?? null);
    life.loaded = true;
  }, [stored]);

  useLayoutEffect(
    () => () => {
      leave();
      life.unmounted = true;
    },
    [],
  );

  return {
    draft: shown?.draft ?? null,
    openings,
    waiting,
    open(fresh) {
      if (!editing.current) show({ draft: fresh });
      setOpenings((count) => count + 1);
    },
    resume(other) {
      leave();
      show(other);
      setOpenings((count) => count + 1);
    },
    edit,
    close,
    discard,
  };
}

/** A draft for one field that is always on show. `saved` is its text without a draft. */
export function useTextDraft(place: DraftPlace, saved = "") {
  const state = useDraft([place]);
  const fresh = draftOf({ body: saved });
  const { body, base } = state.draft ?? fresh;
  return {
    ...state,
    text: body,
    /** The text that the writer started from. */
    base: base.body,
    type(text: string) {
      state.open(fresh);
      state.edit({ body: text });
    },
  };
}
