import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import { Button, count, Empty, formatNumber, Notice, toast } from "../../../shared/ui/base";
import { useSemanticStatus } from "../../../shared/ui/semantic/SemanticNotice";
import type { CatalogueSummary } from "../import/Samples";
import { Loaded, Section } from "../Section";
import { useResource } from "../useResource";
import { Comparison } from "./Comparison";
import { PaperPicker } from "./PaperPicker";

export function Catalogue() {
  const catalogue = useResource<CatalogueSummary>("/catalogue");
  const [picked, setPicked] = useState<Paper[]>([]);
  const semantic = useSemanticStatus();
  const [kept, merged] = picked;

  async function merge(keep: Paper, other: Paper) {
    const body = { keep_id: keep.id, merge_id: other.id };
    if (!(await catalogue.attempt("POST", "/admin/merges", body))) return;
    setPicked([]);
    toast("Merged. You can undo it under Review.");
  }

  return (
    <Loaded from={catalogue}>
      {({ papers, venues }) =>
        papers === 0 ? (
          <Empty
            icon="library"
            title="The catalogue is empty"
            actions={
              <a class="button primary" href="/import">
                Import papers
              </a>
            }
          >
            Every account can search the papers that an admin imports here.
          </Empty>
        ) : (
          <>
            <Section
              title="Correct or merge records"
              lead="Pick one paper to correct it, or two that are the same paper to merge them."
            >
              {!merged && (
                <PaperPicker
                  label={kept ? "Find its duplicate" : "Find a paper"}
                  except={kept}
                  onPick={(paper) => setPicked([...picked, paper])}
                />
              )}
              {kept && (
                <Comparison papers={picked} onMerge={merge} onCorrected={setPicked}>
                  <Button onClick={() => setPicked([])}>Start again</Button>
                </Comparison>
              )}
            </Section>
            {semantic?.advice && (
              <Notice>
                {semantic.notice} {semantic.advice}
              </Notice>
            )}
            <Section title={count(papers, "paper")}>
              <ul class="plain-list venue-counts">
                {venues.map(({ venue, year, count: size }) => (
                  <li key={`${venue} ${year}`}>
                    <span class="truncate">
                      {venue ?? "No venue"} {year}
                    </span>
                    <span class="muted">{formatNumber(size)}</span>
                  </li>
                ))}
              </ul>
            </Section>
          </>
        )
      }
    </Loaded>
  );
}
