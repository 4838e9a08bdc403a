import { useRef } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { count } from "../../shared/ui/base/format";
import { useQuery } from "../../shared/ui/base/hooks";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { lazyImport } from "../../shared/ui/text/lazy-import";
import type { ResolvedPaper } from "../platform/resolved-paper";
import type { TabView } from "../platform/view-messages";
import { PaperProvider } from "../shell/PaperProvider";
import { ReadButton } from "../shell/ReadButton";

const useFilingModule = lazyImport(() => import("../shell/Filing"));

interface Props {
  tab: TabView | undefined;
  resolved: ResolvedPaper;
  onRead(): void;
  onNotes(): void;
}

/** The paper of the tab that the popup opened on. Once it is saved here, it can be filed. */
export function ThisPage({ tab, resolved, onRead, onNotes }: Props) {
  const answer = useQuery("holding", resolved.paper.id);
  // The server may give the paper another id while a tag is being typed.
  const latest = useRef(answer);
  if (answer !== undefined) latest.current = answer;
  const holding = latest.current;
  const notes = holding?.notes;
  const wasUnsaved = useRef(false);
  wasUnsaved.current ||= holding !== undefined && !holding?.reading;
  const isJustSaved = wasUnsaved.current && !!holding?.reading;
  const filing = useFilingModule(isJustSaved);
  if (isJustSaved && filing) {
    return <filing.Filing paperId={resolved.pageId ?? holding.paper.id} holding={holding} isNew />;
  }
  return (
    <PaperProvider resolved={resolved}>
      {(paper) => (
        <section class="this-page paper-heading" aria-label="On this page">
          <div class="row">
            <h2 class="eyebrow grow">On this page</h2>
            <Button variant="quiet" compact icon="note" onClick={onNotes}>
              {notes ? count(notes, "note") : "Take notes"}
            </Button>
          </div>
          <button type="button" class="this-page-title" onClick={onRead}>
            <PaperTitle paper={paper} />
          </button>
          <PaperByline paper={paper} />
          <PaperActions paper={paper} compact />
          <ReadButton tab={tab} />
        </section>
      )}
    </PaperProvider>
  );
}
