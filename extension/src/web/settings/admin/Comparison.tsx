import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Paper } from "../../../store/rows";
import { Button } from "../../../ui/base";
import { RichText } from "../../../ui/text/RichText";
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

/** Records side by side. What only one of them says is marked. */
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
                  <Button compact onClick={() => onMerge(paper, other)}>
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
  const venue = [paper.venue, paper.year].filter(Boolean).join(" ");
  return (
    <>
      <a class="comparison-title" href={`/papers/${paper.id}`}>
        <Title paper={paper} />
      </a>
      <Values values={paper.authors} others={other?.authors} />
      <p class="muted small">{[venue, ...paper.identifiers].filter(Boolean).join(" · ")}</p>
      <div class="comparison-abstract">
        {paper.abstract ? <RichText text={paper.abstract} /> : <i>No abstract</i>}
      </div>
    </>
  );
}

function Values({ values, others }: { values: string[]; others: string[] | undefined }) {
  return (
    <p class="small">
      {values.map((value, index) => (
        <span key={index}>
          {index > 0 && ", "}
          {others?.length && !others.includes(value) ? <mark>{value}</mark> : value}
        </span>
      ))}
    </p>
  );
}

export function Title({ paper }: { paper: Paper }) {
  return <RichText text={paper.title ?? `${paper.abstract?.slice(0, 80) ?? "Untitled"}…`} />;
}

export function byline({ authors, venue, year }: Paper): string {
  return [authors.slice(0, 3).join(", "), venue, year].filter(Boolean).join(" · ");
}
