import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import { Button, count, Field, timeAgo, toast, useDebounced } from "../../../shared/ui/base";
import { PaperTitle } from "../../../shared/ui/paper/PaperTitle";
import { RichText } from "../../../shared/ui/text/RichText";
import { href } from "../../router";
import { Item, Section } from "../Section";
import { type Resource, useResource } from "../useResource";

export interface Merge {
  id: string;
  kept: Paper;
  merged: { title: string | null };
  reason: string;
  created_at: string;
}

type MergePage = Resource<{ merges: Merge[]; total: number }>;

const PAGE_SIZE = 20;

export async function undoMerge(resource: Resource<unknown>, { id }: Merge): Promise<void> {
  if (await resource.attempt("POST", `/admin/merges/${id}/undo`)) {
    toast("They are two papers again");
  }
}

/** Every merge, with a search. It loads again whenever `changed` does. */
export function RecentMerges({ changed, onUndone }: { changed: unknown; onUndone(): void }) {
  const [{ typed, offset }, setView] = useState({ typed: "", offset: 0 });
  const q = useDebounced(typed.trim(), 200);
  const query = { q, limit: String(PAGE_SIZE), offset: String(offset) };
  const page: MergePage = useResource(href("/admin/merges", query), [changed]);
  const total = page.data?.total ?? 0;
  const turn = (by: number) => setView({ typed, offset: offset + by * PAGE_SIZE });
  if (page.data?.total === 0 && !typed && !q && !page.loading) return null;
  return (
    <Section title="Recent merges">
      <Field label="Search merges" hint={page.error?.message ?? count(total, "merge")}>
        <input
          type="search"
          placeholder="Words of either title"
          maxLength={200}
          value={typed}
          onInput={(event) => setView({ typed: event.currentTarget.value, offset: 0 })}
        />
      </Field>
      <MergeList page={page} onUndone={onUndone} />
      <div class="row">
        {offset > 0 && <Button onClick={() => turn(-1)}>Newer</Button>}
        {offset + PAGE_SIZE < total && <Button onClick={() => turn(1)}>Older</Button>}
      </div>
    </Section>
  );
}

/** For an admin, on a paper's page. */
export function PaperMerges({ paper, onUndone }: { paper: Paper; onUndone(): void }) {
  const page: MergePage = useResource(href("/admin/merges", { paper_id: paper.id }));
  if (!page.data?.total) return null;
  return (
    <details>
      <summary class="muted small">Merged with {count(page.data.total, "other record")}</summary>
      <MergeList page={page} onUndone={onUndone} />
    </details>
  );
}

function MergeList({ page, onUndone }: { page: MergePage; onUndone(): void }) {
  return (
    <ul class="items">
      {page.data?.merges.map((merge) => (
        <Item
          key={merge.id}
          title={
            <a href={`/papers/${merge.kept.id}`}>
              <PaperTitle paper={merge.kept} />
            </a>
          }
          detail={
            <>
              Merged with{" "}
              <i>
                <RichText text={merge.merged.title ?? "a record with no title"} />
              </i>{" "}
              · {merge.reason} · {timeAgo(merge.created_at)}
            </>
          }
        >
          <Button compact once icon="undo" onClick={() => undoMerge(page, merge).then(onUndone)}>
            Undo
          </Button>
        </Item>
      ))}
    </ul>
  );
}
