import { type ComponentChildren, type ComponentProps, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { lazyImport } from "../../shared/ui/text/lazy-import";
import type { ResolvedPaper } from "../platform/resolved-paper";
import { OnLists } from "./OnLists";
import { PaperHeading } from "./PaperHeading";
import { PaperProvider } from "./PaperProvider";

/** The popup's first load is for searching. The notes follow while the user types. */
export const useNotesModule = lazyImport(() => import("../../shared/ui/notes/PaperNotes"));

const useRelatedModule = lazyImport(() => import("../../shared/ui/semantic/RelatedPapers"));

type Props = { resolved: ResolvedPaper; underHeading?: ComponentChildren } & Omit<
  ComponentProps<typeof PaperNotes>,
  "paper"
>;

/** Where a view can turn to another paper, and so offers related ones. */
export const OpenPaper = createContext<((paper: ResolvedPaper) => void) | null>(null);

/** One paper: its heading and actions, its abstract and its notes. */
export function PaperView({ resolved, underHeading, ...rest }: Props) {
  const open = useContext(OpenPaper);
  const related = useRelatedModule(open !== null);
  const notes = useNotesModule();
  return (
    <PaperProvider resolved={resolved}>
      {(paper) => (
        <div class="paper-view">
          <PaperHeading paper={paper} />
          {underHeading}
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
    </PaperProvider>
  );
}
