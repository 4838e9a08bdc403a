import "./meaning.css";
import type { ComponentChildren } from "preact";
import { ApiError } from "../../store/api-error";
import type { Paper } from "../../store/rows";
import { Button } from "../base/Button";
import { messageOf } from "../base/format";
import type { Requested } from "../base/hooks";
import { MeaningNotice } from "./MeaningNotice";
import type { MeaningStatus } from "./status";

export interface Alike<T = Paper> {
  papers: T[];
  meaning: MeaningStatus;
}

interface Props {
  label: string;
  heading?: string;
  request: Requested<Alike>;
  /** Said when the model has read everything and found nothing. */
  none: string;
  children: ComponentChildren;
}

function whyMissing(error: Error): string {
  const unreachable = error instanceof ApiError && error.status === 0;
  return unreachable ? "This needs the server, which cannot be reached." : messageOf(error);
}

/** A section of papers found by meaning, or the reason why there are none. */
export function AlikePapers({ label, heading = label, request, none, children }: Props) {
  const { data, error, reload } = request;
  if (!data && !error) return null;
  return (
    <section class="meaning-papers" aria-label={label}>
      <h2 class="eyebrow">{heading}</h2>
      {error && (
        <p class="meaning-notice">
          {whyMissing(error)}
          <Button compact onClick={reload}>
            Look again
          </Button>
        </p>
      )}
      <MeaningNotice status={data?.meaning} />
      {data?.papers.length === 0 && !data.meaning.notice && <p class="meaning-notice">{none}</p>}
      {children}
    </section>
  );
}
