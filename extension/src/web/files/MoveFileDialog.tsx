import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import {
  Button,
  Dialog,
  Field,
  Notice,
  toast,
  useClient,
  useDebounced,
  useMutate,
  useQuery,
  useRequest,
} from "../../shared/ui/base";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { href, navigate, place } from "../router";

/** Offers the papers that the server had in mind, and a search for any other. */
export function MoveFileDialog({ file, onClose }: { file: FileView; onClose(): void }) {
  const client = useClient();
  const mutate = useMutate();
  const present = useQuery("holding", file.paper_id ?? "")?.paper;
  const [typed, setTyped] = useState("");
  const q = useDebounced(typed.trim(), 150);
  const { data, error } = useRequest(async () => {
    if (q) {
      const path = href("/search", { q, limit: "6" });
      return (await client.request<{ hits: Paper[] }>("GET", path)).hits;
    }
    return Promise.all(
      file.candidate_ids.map((id) => client.request<Paper>("GET", `/papers/${id}`)),
    );
  }, [q]);
  const others = data?.filter(({ id }) => id !== file.paper_id);

  async function choose(paper: Paper) {
    const args = { id: file.id, paper_id: paper.id };
    if (!(await mutate([{ name: "file.move", args }], [paper]))) return;
    onClose();
    if (paper.id === file.paper_id) return;
    toast("Moved, with the highlights that were made in it");
    if (place.value.path === `/papers/${file.paper_id}`) navigate(`/papers/${paper.id}`);
  }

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
      <Field label="Find another paper">
        <input
          type="search"
          placeholder="Title or authors"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      {error && <Notice tone="error">{error.message}</Notice>}
      {q && others?.length === 0 && <p class="muted">No other paper matches.</p>}
      {others?.map((paper) => (
        <PaperHit key={paper.id} hit={paper}>
          <Button compact variant="primary" onClick={() => choose(paper)}>
            It is this paper
          </Button>
        </PaperHit>
      ))}
    </Dialog>
  );
}
