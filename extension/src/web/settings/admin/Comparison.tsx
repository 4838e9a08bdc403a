import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Paper } from "../../../shared/model/rows";
import { Button } from "../../../shared/ui/base";
import { venueLabel } from "../../../shared/ui/paper/label";
import { PaperTitle } from "../../../shared/ui/paper/PaperTitle";
import { RichText } from "../../../shared/ui/text/RichText";
import { CorrectDialog } from "./CorrectDialog";
import "./admin.css";

interface ComparisonProps {
  /** One paper, or two that may be the same. */
  papers: Paper[];
  reason?: string;
  onMerge(keep: Paper, other: Paper): void;
  onCorrected(papers: Paper[]): void;
  /** Further buttons. */
  children: ComponentChildren;
}

/** Records side by side. An author whom only one of them names is marked. */
export function Comparison({ papers, reason, onMerge, onCorrected, children }: ComparisonProps) {
  const [correcting, setCorrecting] = useState<Paper>();
  return (
    <article class="comparison">
      <div class="comparison-sides">
        {papers.map((paper, side) => {
          const other = papers[1 - side];
          return (
            <div key={paper.id} class="stack">
              <Record paper={paper} other={other} />
              <div class="row">
                {other && (
                  <Button compact once onClick={() => onMerge(paper, other)}>
                    Merge, keeping this one
                  </Button>
                )}
                <Button compact variant="quiet" icon="edit" onClick={() => setCorrecting(paper)}>
                  Correct
                </Button>
              </div>
            </div>
          );
        })}
      </div>
      <div class="row comparison-footer">
        <span class="grow muted small">{reason}</span>
        {children}
      </div>
      {correcting && (
        <CorrectDialog
          paper={correcting}
          onSaved={(saved) => onCorrected(papers.map((old) => (old === correcting ? saved : old)))}
          onClose={() => setCorrecting(undefined)}
        />
      )}
    </article>
  );
}

function Record({ paper, other }: { paper: Paper; other: Paper | undefined }) {
  return (
    <>
      <a class="comparison-title" href={`/papers/${paper.id}`}>
        <PaperTitle paper={paper} />
      </a>
      <Authors names={paper.authors} others={other?.authors} />
      <p class="muted small">
        {[venueLabel(paper), ...paper.identifiers].filter(Boolean).join(" · ")}
      </p>
      <div class="comparison-abstract">
        {paper.abstract ? <RichText text={paper.abstract} /> : <i>No abstract</i>}
      </div>
    </>
  );
}

function Authors({ names, others }: { names: string[]; others: string[] | undefined }) {
  return (
    <p class="small">
      {names.map((name, index) => (
        <span key={index}>
          {index > 0 && ", "}
          {others?.length && !others.includes(name) ? <mark>{name}</mark> : name}
        </span>
      ))}
    </p>
  );
}
