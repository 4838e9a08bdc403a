import type { Note, Paper } from "../../shared/model/rows";
import { useQuery } from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { href } from "../router";

interface Props {
  note: Note;
  /** Serves if the device lacks it. */
  paper?: Paper;
  /** The audience that a new note starts with there. */
  teamId?: string;
}

/** The title of a note's paper, leading to that note. */
export function NotePaperLink({ note, paper, teamId }: Props) {
  const shown = useQuery("holding", note.paper_id)?.paper ?? paper;
  return (
    <a class="paper-link" href={href(`/papers/${note.paper_id}`, { note: note.id, team: teamId })}>
      {shown ? <PaperTitle paper={shown} /> : "Open the paper"}
    </a>
  );
}
