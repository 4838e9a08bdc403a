import type { ComponentChildren } from "preact";
import type { Paper } from "../../shared/model/rows";
import { Field, Notice, useClient, useDebounced, useRequest } from "../../shared/ui/base";
import { type Correction, CorrectionNotice } from "../../shared/ui/paper/CorrectionNotice";
import { href } from "../router";

interface Props {
  label: string;
  typed: string;
  onType(text: string): void;
  accepts(paper: Paper): boolean;
  /** Said when no hit is accepted. */
  none?: string;
  children(hits: Paper[]): ComponentChildren;
}

/** A search box for choosing one paper. */
export function PaperFinder({ label, typed, onType, accepts, none, children }: Props) {
  const client = useClient();
  const q = useDebounced(typed.trim(), 150);
  const search = () =>
    client.request<{ hits: Paper[]; weak?: boolean } & Correction>(
      "GET",
      href("/search", { q, limit: "6" }),
    );
  const { data, error } = useRequest(q ? search : null, [q]);
  const reply = typed.trim() ? data : undefined;
  const hits = reply?.hits.filter(accepts);
  return (
    <>
      <Field label={label}>
        <input
          type="search"
          placeholder="Title or authors"
          value={typed}
          onInput={(event) => onType(event.currentTarget.value)}
        />
      </Field>
      {error && <Notice tone="error">{error.message}</Notice>}
      <CorrectionNotice class="muted" reply={reply} onSearch={onType} />
      {hits?.length === 0 && <p class="muted">{none ?? "No other paper matches."}</p>}
      {reply?.weak && Boolean(hits?.length) && (
        <p class="muted">Nothing really fits. These papers come nearest.</p>
      )}
      {hits && children(hits)}
    </>
  );
}
