import { type ComponentProps, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Resolved } from "../platform/resolved";
import type { PaperNotes } from "../ui/notes/PaperNotes";
import { onDemand } from "../ui/text/on-demand";
import { OnLists } from "./OnLists";
import { PaperHeading } from "./PaperHeading";
import { PaperScope } from "./PaperScope";

/** The popup's first load is for searching. The notes follow while the user types. */
export const useNotesModule = onDemand(() => import("../ui/notes/PaperNotes"));

const useRelatedModule = onDemand(() => import("../ui/meaning/RelatedPapers"));

type Props = { resolved: Resolved } & Omit<ComponentProps<typeof PaperNotes>, "paper">;

/** Where a view can turn to another paper, and so offers related ones. */
export const OpenPaper = createContext<((paper: Resolved) => void) | null>(null);

/** One paper: its heading and actions, its abstract and its notes. */
export function PaperView({ resolved, ...rest }: Props) {
  const open = useContext(OpenPaper);
  const related = useRelatedModule(open !== null);
  const notes = useNotesModule();
  return (
    <PaperScope resolved={resolved}>
      {(paper) => (
        <div class="paper-view">
          <PaperHeading paper={paper} />
          <OnLists paperId={paper.id} />
          {notes && <notes.PaperNotes paper={paper} {...rest} />}
          {notes && related && open && (
            <related.RelatedPapers
              key={paper.id}
              paper={paper}
              outside={resolved.claim !== null}
              onOpen={(other) => open({ paper: other, claim: null })}
            />
          )}
        </div>
      )}
    </PaperScope>
  );
}
