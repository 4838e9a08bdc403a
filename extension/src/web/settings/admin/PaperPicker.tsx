import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import {
  Button,
  Field,
  Notice,
  useClient,
  useDebounced,
  useRequest,
} from "../../../shared/ui/base";
import { type Correction, CorrectionNotice } from "../../../shared/ui/paper/CorrectionNotice";
import { PaperByline } from "../../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../../shared/ui/paper/PaperTitle";
import { href } from "../../router";
import { Item } from "../Section";

interface PaperPickerProps {
  label: string;
  except?: Paper;
  onPick(paper: Paper): void;
}

export function PaperPicker({ label, except, onPick }: PaperPickerProps) {
  const client = useClient();
  const [typed, setTyped] = useState("");
  const q = useDebounced(typed.trim(), 150);
  const search = () =>
    client.request<{ hits: Paper[] } & Correction>("GET", href("/search", { q, limit: "6" }));
  const { data, error } = useRequest(q ? search : null, [q]);
  const hits = data?.hits.filter((hit) => hit.catalogue && hit.id !== except?.id);

  function pick(paper: Paper) {
    setTyped("");
    onPick(paper);
  }

  return (
    <>
      <Field label={label}>
        <input
          type="search"
          placeholder="Title or authors"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      {error && <Notice tone="error">{error.message}</Notice>}
      {typed && <CorrectionNotice class="muted" reply={data} onSearch={setTyped} />}
      {typed && hits?.length === 0 && <p class="muted">No paper in the catalogue matches.</p>}
      <ul class="items">
        {typed &&
          hits?.map((hit) => (
            <Item
              key={hit.id}
              title={<PaperTitle paper={hit} />}
              detail={<PaperByline paper={hit} />}
            >
              <Button compact onClick={() => pick(hit)}>
                Pick
              </Button>
            </Item>
          ))}
      </ul>
    </>
  );
}
