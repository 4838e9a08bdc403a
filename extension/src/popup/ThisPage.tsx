import type { Resolved } from "../platform/resolved";
import { PaperScope } from "../shell/PaperScope";
import { Button } from "../ui/base/Button";
import { count } from "../ui/base/format";
import { useQuery } from "../ui/base/hooks";
import { PaperActions } from "../ui/paper/PaperActions";
import { PaperByline } from "../ui/paper/PaperByline";
import { PaperTitle } from "../ui/paper/PaperTitle";

interface Props {
  resolved: Resolved;
  onRead(): void;
  onNotes(): void;
}

/** The paper of the tab that the popup opened on. */
export function ThisPage({ resolved, onRead, onNotes }: Props) {
  const notes = useQuery("holding", resolved.paper.id)?.notes;
  return (
    <PaperScope resolved={resolved}>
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
    </PaperScope>
  );
}
