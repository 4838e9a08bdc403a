import type { NoteView } from "../../model/client";
import { useQuery } from "../base/hooks";
import { ConflictChoice } from "../notes/ConflictChoice";
import { PaperTitle } from "./PaperTitle";

/** The notes that have two versions, whichever papers they are on. */
export function ConflictList({ notes }: { notes: NoteView[] }) {
  return (
    <>
      {notes.map((note) => (
        <Choice key={note.id} note={note} />
      ))}
    </>
  );
}

function Choice({ note }: { note: NoteView }) {
  const paper = useQuery("holding", note.paper_id)?.paper;
  const [conflict] = note.conflicts;
  return (
    <div class="stack">
      <p class="serif">{paper && <PaperTitle paper={paper} />}</p>
      {conflict && <ConflictChoice note={note} conflict={conflict} />}
    </div>
  );
}
