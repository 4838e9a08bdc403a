import "./drafts.css";
import { draftText, type StoredDraft } from "../../model/drafts";
import { Button } from "../base/Button";

/** Drafts that the editor beside them could go on with. */
export function WaitingDrafts(props: {
  drafts: StoredDraft[];
  onResume(draft: StoredDraft): void;
}) {
  return props.drafts.map((stored) => (
    <div key={stored.id} class="waiting-draft">
      <span class="chip">Draft</span>
      <span class="grow truncate">{draftText(stored.draft).slice(0, 200)}</span>
      <Button variant="quiet" compact onClick={() => props.onResume(stored)}>
        Continue
      </Button>
    </div>
  ));
}
