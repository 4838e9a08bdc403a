import type { NoteView } from "../../model/client";
import { Button } from "../base/Button";
import { Time } from "../base/dates";
import { useMutate, useUndoable } from "../base/hooks";
import { Icon } from "../base/Icon";
import { memberColour } from "../base/members";
import { Audience } from "./Audience";
import { isShared } from "./colours";
import { NoteMenu } from "./NoteMenu";

interface Props {
  note: NoteView;
  mine: boolean;
  unread?: boolean;
  onEdit(): void;
  onReply?(): void;
}

export function NoteHeader({ note, mine, unread, onEdit, onReply }: Props) {
  const { id } = note;
  const mutate = useMutate();
  const undoable = useUndoable();
  const live = !note.deleted_at;
  const move = (spaceId: string, name: string) =>
    undoable(spaceId === note.author_id ? "The note is private again" : `Shared with ${name}`, [
      { name: "note.move", args: { id, space_id: spaceId } },
    ]);

  return (
    <div class="note-header">
      {unread && <span class="note-unread" role="img" aria-label="Unread" />}
      {isShared(note) && (
        <span class="note-author truncate" style={{ color: memberColour(note.seat) }}>
          {note.author}
        </span>
      )}
      {!(note.parent_id && isShared(note)) && (
        <Audience spaceId={note.space_id} onChange={mine && live ? move : undefined} />
      )}
      {note.deleted_at ? (
        <span>
          deleted <Time value={note.deleted_at} />
        </span>
      ) : (
        <Time value={note.created_at} />
      )}
      {note.pending && (
        <span
          class="note-pending"
          role="img"
          aria-label="Not yet sent"
          title="Saved on this device, not yet sent"
        >
          <Icon name="sync" size={12} />
        </span>
      )}
      <span class="note-tools">
        {live && onReply && (
          <Button variant="quiet" compact icon="reply" label="Reply" onClick={onReply} />
        )}
        {live && mine && (
          <Button variant="quiet" compact icon="edit" label="Edit note" onClick={onEdit} />
        )}
        {live && <NoteMenu note={note} mine={mine} />}
        {!live && mine && (
          <Button
            compact
            icon="undo"
            onClick={() => mutate([{ name: "note.restore", args: { id } }])}
          >
            Restore
          </Button>
        )}
      </span>
    </div>
  );
}
