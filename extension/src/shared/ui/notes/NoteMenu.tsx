import { useState } from "preact/hooks";
import { deleteNote } from "../../model/changes";
import type { NoteView } from "../../model/client";
import { copyText } from "../base/copy-and-download";
import { useQuery, useUndoable } from "../base/hooks";
import { Menu, MenuItem } from "../base/Menu";
import { toast, toastError } from "../base/toast";
import { NoteHistory } from "./NoteHistory";

function asMarkdown({ quote, body }: NoteView): string {
  return [quote?.exact.replace(/^/gm, "> "), body].filter(Boolean).join("\n\n");
}

export function NoteMenu({ note, mine }: { note: NoteView; mine: boolean }) {
  const { id } = note;
  const undoable = useUndoable();
  const [showingHistory, setShowingHistory] = useState(false);
  const role = useQuery("spaces")?.find((space) => space.id === note.space_id)?.role;

  const copy = () => copyText(asMarkdown(note)).then(() => toast("Copied"), toastError);
  const remove = () =>
    undoable(note.body || !note.quote ? "Note deleted" : "Highlight deleted", [deleteNote(note)]);
  const toggleHidden = () =>
    undoable(note.hidden ? "The team can see the note again" : "Note hidden from the team", [
      { name: "note.hide", args: { id, hidden: !note.hidden } },
    ]);

  if (note.hidden && !mine && role !== "owner") return null;
  return (
    <>
      <Menu variant="quiet" compact icon="more" label="More about this note">
        {(mine || !note.hidden) && (
          <MenuItem icon="copy" onSelect={copy}>
            Copy as Markdown
          </MenuItem>
        )}
        {mine && (
          <MenuItem icon="history" onSelect={() => setShowingHistory(true)}>
            Earlier versions
          </MenuItem>
        )}
        {role === "owner" && (!mine || note.hidden) && (
          <MenuItem icon={note.hidden ? "eye" : "eye-off"} onSelect={toggleHidden}>
            {note.hidden ? "Show to the team" : "Hide from the team"}
          </MenuItem>
        )}
        {mine && (
          <MenuItem icon="trash" danger onSelect={remove}>
            Delete
          </MenuItem>
        )}
      </Menu>
      {showingHistory && <NoteHistory note={note} onClose={() => setShowingHistory(false)} />}
    </>
  );
}
