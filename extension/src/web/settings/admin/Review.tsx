import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import { Button, count, Empty, timeAgo, toast, toastError } from "../../../shared/ui/base";
import { PaperTitle } from "../../../shared/ui/paper/PaperTitle";
import { RichText } from "../../../shared/ui/text/RichText";
import { Item, Loaded, Section } from "../Section";
import { useResource } from "../useResource";
import { Comparison } from "./Comparison";

interface Pair {
  id: string;
  papers: Paper[];
  reason: string;
}

interface Merge {
  id: string;
  kept: Paper;
  merged: { title: string | null };
  reason: string;
  created_at: string;
}

const SHOWN = 20;

export function Review() {
  const [mergesShown, setMergesShown] = useState(SHOWN);
  const review = useResource<{ pairs: Pair[]; total: number }>(`/admin/review?limit=${SHOWN}`);
  const merges = useResource<{ merges: Merge[]; total: number }>(
    `/admin/merges?limit=${mergesShown}`,
  );

  async function merge(pair: Pair, keep: Paper) {
    const path = `/admin/review/${pair.id}/merge`;
    const done = await review.send<Merge>("POST", path, { keep_id: keep.id });
    toast("Merged", { undo: () => undo(done) });
    merges.reload();
  }

  async function undo({ id }: Merge) {
    if (await merges.attempt("POST", `/admin/merges/${id}/undo`))
      toast("They are two papers again");
    review.reload();
  }

  const doubtful = ({ pairs, total }: { pairs: Pair[]; total: number }) => (
    <Section
      title={count(total, "doubtful pair")}
      lead="These records look alike, but not enough to join without asking. A merge moves notes and list entries along, and can be undone."
    >
      {pairs.map((pair) => (
        <Comparison
          key={pair.id}
          papers={pair.papers}
          reason={pair.reason}
          onMerge={(keep) => merge(pair, keep).catch(toastError)}
          onCorrected={review.reload}
        >
          <Button
            compact
            onClick={() => review.attempt("POST", `/admin/review/${pair.id}/dismiss`)}
          >
            They are different papers
          </Button>
        </Comparison>
      ))}
      {total > pairs.length && <p class="muted">More appear as you settle these.</p>}
    </Section>
  );

  return (
    <>
      <Loaded from={review}>
        {(data) =>
          data.pairs.length ? (
            doubtful(data)
          ) : (
            <Empty icon="check" title="Nothing to review">
              When an import cannot tell whether two records are one paper, they wait here. To merge
              or correct any others, go to the <a href="/admin/catalogue">catalogue</a>.
            </Empty>
          )
        }
      </Loaded>
      {Boolean(merges.data?.merges.length) && (
        <Section title="Recent merges">
          <ul class="items">
            {merges.data?.merges.map((done) => (
              <Item
                key={done.id}
                title={
                  <a href={`/papers/${done.kept.id}`}>
                    <PaperTitle paper={done.kept} />
                  </a>
                }
                detail={
                  <>
                    Took in{" "}
                    <i>
                      <RichText text={done.merged.title ?? "a record with no title"} />
                    </i>{" "}
                    · {done.reason} · {timeAgo(done.created_at)}
                  </>
                }
              >
                <Button compact icon="undo" onClick={() => undo(done)}>
                  Undo
                </Button>
              </Item>
            ))}
          </ul>
          {(merges.data?.total ?? 0) > mergesShown && (
            <div>
              <Button onClick={() => setMergesShown(mergesShown + SHOWN)}>Show older merges</Button>
            </div>
          )}
        </Section>
      )}
    </>
  );
}
