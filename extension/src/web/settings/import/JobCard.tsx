import type { ComponentChildren } from "preact";
import { ApiError } from "../../../shared/model/api-error";
import {
  Button,
  count,
  formatNumber,
  Icon,
  Notice,
  useClient,
  useQuery,
} from "../../../shared/ui/base";
import { useAction } from "../../forms/useAction";
import { Choices } from "./Choices";
import { type ImportOptions, isWorking, type Job, useJob } from "./jobs";
import { Report } from "./Report";

interface JobCardProps {
  first: Job;
  options?: ImportOptions;
  onOptions?(options: ImportOptions): void;
  onConfirmed?(): void;
  onClose(): void;
}

/** One import, from its preview through its progress to its report. */
export function JobCard({ first, options, onOptions, onConfirmed, onClose }: JobCardProps) {
  const client = useClient();
  const { job, setJob, pollError } = useJob(first);
  const { run, error } = useAction();
  const target = useTarget(job.target);
  const papers = job.report.added + job.report.merged + job.report.unchanged;
  const hasContent = papers > 0 || Object.keys(job.report.kinds).length > 0;
  const path = `/imports/${job.id}`;
  const problem = job.error ?? error ?? pollError?.message;

  async function confirm() {
    setJob(await client.request<Job>("POST", `${path}/confirm`));
    onConfirmed?.();
  }

  const discard = () => run(() => client.request("DELETE", path).finally(onClose));

  /** Another tab may have confirmed the preview, and Cancel must not stop that import. */
  async function cancel() {
    try {
      await client.request("DELETE", `${path}?only_preview=true`);
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) {
        return setJob(await client.request<Job>("GET", path));
      }
    }
    onClose();
  }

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
        {job.state === "previewed" && hasContent && (
          <Button variant="primary" onClick={() => run(confirm)}>
            Import {papers > 0 && count(papers, "record")}
          </Button>
        )}
        <Button onClick={job.preview ? () => run(cancel) : discard}>
          {job.preview ? "Cancel" : "Stop"}
        </Button>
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
      <Choices job={job} options={options} onChange={onOptions} />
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
