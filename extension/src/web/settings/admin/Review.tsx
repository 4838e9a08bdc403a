import type { Paper } from "../../../shared/model/rows";
import { Button, count, Empty, toast, toastError } from "../../../shared/ui/base";
import { Loaded, Section } from "../Section";
import { useResource } from "../useResource";
import { Comparison } from "./Comparison";
import { type Merge, RecentMerges, undoMerge } from "./Merges";

interface Pair {
  id: string;
  papers: Paper[];
  reason: string;
}

const SHOWN = 20;

export function Review() {
  const review = useResource<{ pairs: Pair[]; total: number }>(`/admin/review?limit=${SHOWN}`);

  async function merge(pair: Pair, keep: Paper) {
    const path = `/admin/review/${pair.id}/merge`;
    const done = await review.send<Merge>("POST", path, { keep_id: keep.id });
    toast("Merged", { undo: () => undoMerge(review, done) });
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
            once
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
      <RecentMerges changed={review.data} onUndone={review.reload} />
    </>
  );
}
