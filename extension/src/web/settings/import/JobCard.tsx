import type { ComponentChildren } from "preact";
import {
  Button,
  count,
  formatNumber,
  Icon,
  Notice,
  saveFile,
  useClient,
  useQuery,
} from "../../../shared/ui/base";
import { RichText } from "../../../shared/ui/text/RichText";
import { useAction } from "../../forms/useAction";
import { isWorking, type Job, useJob } from "./jobs";

const SKIPPED_SHOWN = 100;

interface JobCardProps {
  first: Job;
  onConfirmed?(): void;
  onClose(): void;
}

/** One import, from its preview through its progress to its report. */
export function JobCard({ first, onConfirmed, onClose }: JobCardProps) {
  const client = useClient();
  const { job, setJob, pollError } = useJob(first);
  const { run, error } = useAction();
  const target = useTarget(job.target);
  const records = job.report.added + job.report.merged + job.report.unchanged;
  const path = `/imports/${job.id}`;
  const problem = job.error ?? error ?? pollError?.message;

  async function confirm() {
    setJob(await client.request<Job>("POST", `${path}/confirm`));
    onConfirmed?.();
  }

  const discard = () => run(() => client.request("DELETE", path).finally(onClose));

  function buttons() {
    if (job.state === "failed") return <Button onClick={onClose}>Close</Button>;
    if (job.state === "done") {
      return (
        <>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
          {target.path !== location.pathname && (
            <a class="button" href={target.path}>
              Open {target.name}
            </a>
          )}
        </>
      );
    }
    return (
      <>
        {job.state === "previewed" && records + job.report.notes > 0 && (
          <Button variant="primary" onClick={() => run(confirm)}>
            Import {count(records, "record")}
          </Button>
        )}
        <Button onClick={discard}>{job.preview ? "Cancel" : "Stop"}</Button>
        {!job.preview && (
          <span class="muted small">
            It goes on if you leave. If you stop it, what is in stays.
          </span>
        )}
      </>
    );
  }

  return (
    <ImportCard name={job.name} detail={[job.format, `into ${target.name}`]}>
      {isWorking(job) && <Progress job={job} />}
      {problem && <Notice tone="error">{problem}</Notice>}
      {(job.state === "previewed" || job.state === "done") && <Report job={job} />}
      <div class="row">{buttons()}</div>
    </ImportCard>
  );
}

export function useTarget(target: string): { name: string; path: string } {
  const list = useQuery("list", target);
  if (target === "catalogue") return { name: "the catalogue", path: "/" };
  if (target === "library") return { name: "your library", path: "/library" };
  return { name: list ? `“${list.name}”` : "a list", path: `/lists/${target}` };
}

interface ImportCardProps {
  name: string;
  detail: (string | null)[];
  children: ComponentChildren;
}

export function ImportCard({ name, detail, children }: ImportCardProps) {
  return (
    <div class="card stack import-card">
      <div class="row">
        <Icon name="file" size={18} />
        <b class="truncate">{name}</b>
        <span class="muted small">{detail.filter(Boolean).join(" · ")}</span>
      </div>
      {children}
    </div>
  );
}

function Progress({ job }: { job: Job }) {
  const { done, total } = job;
  const read = total
    ? `${formatNumber(done)} of about ${count(total, "record")}`
    : count(done, "record");
  return (
    <>
      <progress aria-label="Progress" max={total || 1} value={total ? done : 0} />
      <p class="muted small">{job.state === "queued" ? "Waiting its turn…" : `Read ${read}…`}</p>
    </>
  );
}

function Report({ job }: { job: Job }) {
  const { added, merged, unchanged, skipped_count, notes, doubtful } = job.report;
  const preview = job.state === "previewed";
  const figures = {
    [preview ? "New" : "Added"]: added,
    "Merged with a known paper": merged,
    "Already there": unchanged,
    Skipped: skipped_count,
    ...(notes > 0 && { Notes: notes }),
  };
  return (
    <>
      <p role="status">
        {preview ? "Preview: nothing has been imported yet." : "Import finished."}
        {preview && job.target === "catalogue" && " Every account will see these papers."}
      </p>
      <dl class="import-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt class="muted small">{label}</dt>
            <dd>{formatNumber(value)}</dd>
          </div>
        ))}
      </dl>
      {preview && job.sample.length > 0 && (
        <ul class="plain-list import-sample" aria-label="The first records">
          {job.sample.map((title, index) => (
            <li key={index} class="truncate">
              <RichText text={title} />
            </li>
          ))}
        </ul>
      )}
      {!preview && doubtful > 0 && job.target === "catalogue" && (
        <p>
          <a href="/admin/review">Review {count(doubtful, "pair")}</a> that may be duplicates.
        </p>
      )}
      {skipped_count > 0 && <Skipped {...job.report} />}
    </>
  );
}

function Skipped({ skipped, skipped_count }: Job["report"]) {
  const asText = () => skipped.map(({ where, reason }) => `${where}: ${reason}\n`).join("");
  return (
    <details class="import-skipped" open={skipped.length <= 5}>
      <summary>Why {count(skipped_count, "record was", "records were")} skipped</summary>
      <ul class="plain-list small">
        {skipped.slice(0, SKIPPED_SHOWN).map(({ where, reason }, index) => (
          <li key={index}>
            <span class="muted">{where}:</span> {reason}
          </li>
        ))}
      </ul>
      {skipped.length > SKIPPED_SHOWN && (
        <Button compact icon="download" onClick={() => saveFile("skipped.txt", asText())}>
          Download {count(skipped.length, "reason")}
        </Button>
      )}
    </details>
  );
}
