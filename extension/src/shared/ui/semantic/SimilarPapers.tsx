import "./semantic.css";
import type { ComponentChildren } from "preact";
import { ApiError } from "../../model/api-error";
import type { Paper } from "../../model/rows";
import { Button } from "../base/Button";
import { messageOf } from "../base/format";
import type { Requested } from "../base/hooks";
import { SemanticNotice } from "./SemanticNotice";
import type { SemanticStatus } from "./status";

export interface SimilarReply<T = Paper> {
  papers: T[];
  meaning: SemanticStatus;
}

interface Props {
  label: string;
  heading?: string;
  request: Requested<SimilarReply>;
  /** Said when the model has read everything and found nothing. */
  none: string;
  children: ComponentChildren;
}

function whyMissing(error: Error): string {
  const unreachable = error instanceof ApiError && error.status === 0;
  return unreachable ? "This needs the server, which cannot be reached." : messageOf(error);
}

/** A section of papers from semantic search, or the reason why there are none. */
export function SimilarPapers({ label, heading = label, request, none, children }: Props) {
  const { data, error, reload } = request;
  if (!data && !error) return null;
  return (
    <section class="similar-papers" aria-label={label}>
      <h2 class="eyebrow">{heading}</h2>
      {error && (
        <p class="semantic-notice">
          {whyMissing(error)}
          <Button compact onClick={reload}>
            Look again
          </Button>
        </p>
      )}
      <SemanticNotice status={data?.meaning} />
      {data?.papers.length === 0 && !data.meaning.notice && <p class="semantic-notice">{none}</p>}
      {children}
    </section>
  );
}
