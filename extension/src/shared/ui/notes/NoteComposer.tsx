import { useEffect } from "preact/hooks";
import { newId } from "../../model/ids";
import type { Paper } from "../../model/rows";
import { useMutate } from "../base/hooks";
import { Icon } from "../base/Icon";
import { type Draft, draftOf, useDraft } from "./draft";
import { NoteEditor } from "./NoteEditor";

interface Props {
  paper: Paper;
  /** Every id that the paper has had, the present one first. */
  paperIds: string[];
  spaceId: string;
  /** Each rise opens the editor. */
  signal: number;
  onSaved(noteId: string): void;
}

/** Writes a note on the paper as a whole. */
export function NoteComposer({ paper, paperIds, spaceId, signal, onSaved }: Props) {
  const mutate = useMutate();
  const state = useDraft(paperIds.map((id) => `note-new:${id}`));
  const open = () => state.open(draftOf({ body: "", tags: [], space_id: spaceId }));
  useEffect(() => {
    if (signal > 0) open();
  }, [signal]);

  async function save({ body, tags, space_id }: Draft) {
    const args = { id: newId(), space_id, paper_id: paper.id, body, tags };
    const saved = await mutate([{ name: "note.create", args }], [paper]);
    if (saved) onSaved(args.id);
    return saved;
  }

  if (state.draft) return <NoteEditor state={{ ...state, draft: state.draft }} onSave={save} />;
  return (
    <button type="button" class="note-composer" onClick={open}>
      <Icon name="plus" size={14} />
      Write a note
    </button>
  );
}
