import type { Note, Paper } from "../../shared/model/rows";
import { useQuery } from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";

/** The title of a note's paper, leading to that note. `paper` serves if the device lacks it. */
export function NotePaperLink({ note, paper }: { note: Note; paper?: Paper }) {
  const shown = useQuery("holding", note.paper_id)?.paper ?? paper;
  return (
    <a class="paper-link" href={`/papers/${note.paper_id}?note=${note.id}`}>
      {shown ? <PaperTitle paper={shown} /> : "Open the paper"}
    </a>
  );
}
