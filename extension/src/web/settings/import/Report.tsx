import { Button, count, formatNumber, saveFile } from "../../../shared/ui/base";
import { RichText } from "../../../shared/ui/text/RichText";
import type { Job, Problem } from "./jobs";

const PROBLEMS_SHOWN = 100;
const RESULTS: Record<string, string> = {
  added: "new",
  updated: "updated",
  unchanged: "already there",
  removed: "left out because of a removal in Postil",
  left_out: "left out",
};

/** What an import did or would do, and everything that it leaves out. */
export function Report({ job }: { job: Job }) {
  const { report } = job;
  const preview = job.state === "previewed";
  const figures = {
    [preview ? "New papers" : "Papers added"]: report.added,
    "Merged with a known paper": report.merged,
    "Already there": report.unchanged,
    Skipped: report.skipped_count,
  };
  return (
    <>
      <p role="status">
        {preview ? "Preview: nothing has been imported yet." : "Import finished."}
        {preview && job.target === "catalogue" && " Every account will see these papers."}
        {preview && job.target === "library" && " Only you will see what it adds."}
      </p>
      <dl class="import-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt class="muted small">{label}</dt>
            <dd>{formatNumber(value)}</dd>
          </div>
        ))}
      </dl>
      <Kinds kinds={report.kinds} />
      {job.format === "Zotero RDF" && (
        <p class="muted small">
          Highlights are in the export’s PDFs, so they are not counted here, and arrive as each PDF
          is read. An export has no dates added.
        </p>
      )}
      {preview && job.sample.length > 0 && (
        <ul class="plain-list import-sample" aria-label="The first records">
          {job.sample.map((title, index) => (
            <li key={index} class="truncate">
              <RichText text={title} />
            </li>
          ))}
        </ul>
      )}
      {!preview && report.doubtful > 0 && job.target === "catalogue" && (
        <p>
          <a href="/admin/review">Review {count(report.doubtful, "pair")}</a> that may be
          duplicates.
        </p>
      )}
      <Problems
        summary={`Why ${count(report.skipped_count, "record was", "records were")} skipped`}
        problems={report.skipped}
        file="skipped.txt"
      />
      <Problems
        summary={`${count(report.warning_count, "thing")} to check`}
        problems={report.warnings}
        file="warnings.txt"
      />
      <Unused unused={report.unused} />
    </>
  );
}

function Kinds({ kinds }: Pick<Job["report"], "kinds">) {
  if (Object.keys(kinds).length === 0) return null;
  return (
    <ul class="plain-list small import-kinds" aria-label="Besides papers">
      {Object.entries(kinds).map(([kind, counts]) => (
        <li key={kind}>
          <b>{kind === "files" ? "PDFs" : kind.replaceAll("_", " ")}:</b>{" "}
          {Object.entries(RESULTS)
            .filter(([result]) => counts[result])
            .map(([result, label]) => `${formatNumber(counts[result] ?? 0)} ${label}`)
            .join(", ")}
        </li>
      ))}
    </ul>
  );
}

export function Problems(props: { summary: string; problems: Problem[]; file: string }) {
  const { problems } = props;
  const asText = () => problems.map(({ where, reason }) => `${where}: ${reason}\n`).join("");
  if (problems.length === 0) return null;
  return (
    <details class="import-skipped" open={problems.length <= 5}>
      <summary>{props.summary}</summary>
      <ul class="plain-list small">
        {problems.slice(0, PROBLEMS_SHOWN).map(({ where, reason }, index) => (
          <li key={index}>
            <span class="muted">{where}:</span> {reason}
          </li>
        ))}
      </ul>
      {problems.length > PROBLEMS_SHOWN && (
        <Button compact icon="download" onClick={() => saveFile(props.file, asText())}>
          Download {count(problems.length, "reason")}
        </Button>
      )}
    </details>
  );
}

function Unused({ unused }: Pick<Job["report"], "unused">) {
  const fields = Object.entries(unused);
  if (fields.length === 0) return null;
  return (
    <details class="import-skipped" open={fields.length <= 5}>
      <summary>{count(fields.length, "field is", "fields are")} not imported</summary>
      <ul class="plain-list small">
        {fields.map(([name, records]) => (
          <li key={name}>
            {name} <span class="muted">in {count(records, "record")}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
