import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import {
  Button,
  Dialog,
  Notice,
  toast,
  useClient,
  useMutate,
  useQuery,
  useRequest,
} from "../../shared/ui/base";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { navigate, place } from "../router";
import { PaperFinder } from "../search/PaperFinder";

/** Offers the papers that the server had in mind, and a search for any other. */
export function MoveFileDialog({ file, onClose }: { file: FileView; onClose(): void }) {
  const client = useClient();
  const mutate = useMutate();
  const present = useQuery("holding", file.paper_id ?? "")?.paper;
  const [typed, setTyped] = useState("");
  const candidates = useRequest(
    () =>
      Promise.all(file.candidate_ids.map((id) => client.request<Paper>("GET", `/papers/${id}`))),
    [file.id],
  );
  const isOther = ({ id }: Paper) => id !== file.paper_id;

  async function choose(paper: Paper) {
    const args = { id: file.id, paper_id: paper.id };
    if (!(await mutate([{ name: "file.move", args }], [paper]))) return;
    onClose();
    if (paper.id === file.paper_id) return;
    toast("Moved, with the highlights that were made in it");
    if (place.value.path === `/papers/${file.paper_id}`) navigate(`/papers/${paper.id}`);
  }

  const offer = (paper: Paper) => (
    <PaperHit key={paper.id} hit={paper}>
      <Button compact variant="primary" onClick={() => choose(paper)}>
        It is this paper
      </Button>
    </PaperHit>
  );

  return (
    <Dialog title="Which paper is this PDF?" onClose={onClose} wide>
      {present && (
        <>
          <p class="eyebrow">{file.name} is now with</p>
          <PaperHit hit={present}>
            <Button compact onClick={() => choose(present)}>
              Keep it here
            </Button>
          </PaperHit>
        </>
      )}
      <PaperFinder label="Find another paper" typed={typed} onType={setTyped} accepts={isOther}>
        {(hits) => hits.map(offer)}
      </PaperFinder>
      {!typed.trim() && candidates.error && (
        <Notice tone="error">{candidates.error.message}</Notice>
      )}
      {!typed.trim() && candidates.data?.filter(isOther).map(offer)}
    </Dialog>
  );
}
