import { Button } from "../../shared/ui/base/Button";
import { count } from "../../shared/ui/base/format";
import { useQuery } from "../../shared/ui/base/hooks";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import type { ResolvedPaper } from "../platform/resolved-paper";
import { PaperProvider } from "../shell/PaperProvider";

interface Props {
  resolved: ResolvedPaper;
  onRead(): void;
  onNotes(): void;
}

/** The paper of the tab that the popup opened on. */
export function ThisPage({ resolved, onRead, onNotes }: Props) {
  const notes = useQuery("holding", resolved.paper.id)?.notes;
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
        </section>
      )}
    </PaperProvider>
  );
}
