import { useLayoutEffect } from "preact/hooks";
import { type Draft, draftOf, type StoredDraft } from "../../model/drafts";
import { newId } from "../../model/ids";
import type { Paper } from "../../model/rows";
import { useMutate } from "../base/hooks";
import { Icon } from "../base/Icon";
import { RichText } from "../text/RichText";
import { NoteEditor } from "./NoteEditor";
import { useDraft, useWaitingDrafts } from "./useDraft";
import { WaitingDrafts } from "./WaitingDrafts";

interface Props {
  paper: Paper;
  /** Every id that the paper has had, the present one first. */
  paperIds: string[];
  accountId: string;
  /** The audience that a new note starts with. */
  spaceId: string;
  /** Each rise opens the editor. */
  signal: number;
  onSaved(noteId: string): void;
}

/** Writes a note on the paper as a whole. */
export function NoteComposer({ paper, paperIds, accountId, spaceId, signal, onSaved }: Props) {
  const mutate = useMutate();
  const state = useDraft(paperIds.map((id) => `note-new:${id}` as const));
  const orphans = useWaitingDrafts().filter(
    ({ orphaned, draft }) => orphaned && paperIds.includes(draft.paper?.id ?? ""),
  );
  const open = () => state.open({ ...draftOf({ space_id: spaceId }), paper });
  useLayoutEffect(() => {
    if (signal > 0) open();
  }, [signal]);

  async function save({ body, tags, space_id, quote, source }: Draft) {
    const highlight = quote && { quote, source, colour: "yellow" as const };
    const args = { id: newId(), space_id, paper_id: paper.id, body, tags, ...highlight };
    const saved = await mutate([{ name: "note.create", args }], [paper]);
    if (saved) onSaved(args.id);
    return saved;
  }

  /** Words that were meant for a place that is gone go on as a private note. */
  function resume(stored: StoredDraft) {
    const { base } = draftOf({ space_id: accountId });
    state.resume(stored);
    if (stored.orphaned) state.edit({ space_id: accountId, base });
  }

  const { draft } = state;
  return (
    <>
      {draft ? (
        <NoteEditor state={{ ...state, draft }} onSave={save}>
          {draft.quote && (
            <blockquote class="note-quote" style={{ "--wash": "var(--highlight-yellow)" }}>
              <span class="note-quote-words">
                <RichText text={draft.quote.exact} />
              </span>
            </blockquote>
          )}
        </NoteEditor>
      ) : (
        <button type="button" class="note-composer" onClick={open}>
          <Icon name="plus" size={14} />
          Write a note
        </button>
      )}
      <WaitingDrafts drafts={[...state.waiting, ...orphans]} onResume={resume} />
    </>
  );
}
