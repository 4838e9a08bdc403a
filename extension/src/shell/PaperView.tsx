import type { ComponentProps } from "preact";
import type { Resolved } from "../platform/resolved";
import type { PaperNotes } from "../ui/notes/PaperNotes";
import { onDemand } from "../ui/text/on-demand";
import { OnLists } from "./OnLists";
import { PaperHeading } from "./PaperHeading";
import { PaperScope } from "./PaperScope";

/** The popup's first load is for searching. The notes follow while the user types. */
export const useNotesModule = onDemand(() => import("../ui/notes/PaperNotes"));

type Props = { resolved: Resolved } & Omit<ComponentProps<typeof PaperNotes>, "paper">;

/** One paper: its heading and actions, its abstract and its notes. */
export function PaperView({ resolved, ...rest }: Props) {
  const notes = useNotesModule();
  return (
    <PaperScope resolved={resolved}>
      {(paper) => (
        <div class="paper-view">
          <PaperHeading paper={paper} />
          <OnLists paperId={paper.id} />
          {notes && <notes.PaperNotes paper={paper} {...rest} />}
        </div>
      )}
    </PaperScope>
  );
}
