import { useLayoutEffect } from "preact/hooks";
import type { NoteView } from "../../model/client";
import { type Draft, draftOf } from "../../model/drafts";
import { newId } from "../../model/ids";
import { classes } from "../base/format";
import { useMutate } from "../base/hooks";
import { isShared } from "./colours";
import { NoteCard, type WriteRequest } from "./NoteCard";
import { NoteEditor } from "./NoteEditor";
import type { Thread } from "./threads";
import { useDraft } from "./useDraft";
import { WaitingDrafts } from "./WaitingDrafts";

/** The note that the reader was led to. Each new object leads there again. */
export interface Focus {
  noteId: string;
  write?: WriteRequest;
}

interface Props {
  thread: Thread;
  focus: Focus | null;
  unreadIds?: string[];
  unplaced?: string;
  onQuoteClick(): void;
  /** Tells which notes have an editor open, under a name for that editor. */
  onWriting(editor: string, note: NoteView | null): void;
}

export function NoteThread({ thread, focus, unreadIds, unplaced, onQuoteClick, onWriting }: Props) {
  const { id, root, replies } = thread;
  const first = (root ?? replies[0]) as NoteView;
  const mutate = useMutate();
  const reply = useDraft([`note-reply:${id}`]);
  const { draft } = reply;
  const waiting = reply.waiting.filter(({ orphaned }) => !orphaned);
  useLayoutEffect(() => onWriting(`reply:${id}`, draft && first), [draft !== null]);

  const send = ({ body, space_id }: Draft) => {
    const args = { id: newId(), space_id, paper_id: first.paper_id, parent_id: id, body };
    return mutate([{ name: "note.create", args }]);
  };
  const card = (note: NoteView) => (
    <NoteCard
      key={note.id}
      note={note}
      inThread
      unread={unreadIds?.includes(note.id)}
      unplaced={note === root ? unplaced : undefined}
      write={focus?.noteId === note.id ? focus.write : undefined}
      onQuoteClick={onQuoteClick}
      onReply={isShared(note) ? () => reply.open(draftOf({ space_id: note.space_id })) : undefined}
      onWriting={(writing) => onWriting(note.id, writing ? note : null)}
    />
  );
  const focused = [root, ...replies].some((note) => note && note.id === focus?.noteId);

  return (
    <li class={classes("note-thread", focused && "focused")}>
      {root ? card(root) : <p class="note-stub">This note is no longer shared</p>}
      {(replies.length > 0 || draft || waiting.length > 0) && (
        <div class="note-replies">
          {replies.map(card)}
          {draft && <NoteEditor state={{ ...reply, draft }} reply onSave={send} />}
          <WaitingDrafts drafts={waiting} onResume={reply.resume} />
        </div>
      )}
    </li>
  );
}
