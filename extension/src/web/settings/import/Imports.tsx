import { useState } from "preact/hooks";
import { Button, count, Dialog, Icon, timeAgo } from "../../../shared/ui/base";
import { ZoteroSettings } from "../../zotero/ZoteroSettings";
import { Item, Section } from "../Section";
import { useResource } from "../useResource";
import { ImportPanel } from "./ImportPanel";
import { JobCard, useTarget } from "./JobCard";
import { type Job, useJob } from "./jobs";

export function Imports() {
  const history = useResource<{ imports: Job[] }>("/imports");
  const [opened, setOpened] = useState<Job>();
  const jobs = history.data?.imports ?? [];

  function close() {
    setOpened(undefined);
    history.reload();
  }

  return (
    <>
      <ImportPanel onDone={history.reload} />
      <ZoteroSettings />
      {jobs.length > 0 && (
        <Section title="Recent imports">
          <ul class="items">
            {jobs.map((job) => (
              <JobItem key={`${job.id}:${job.state}`} first={job} onOpen={setOpened} />
            ))}
          </ul>
        </Section>
      )}
      {opened && (
        <Dialog title="Import" wide onClose={close}>
          <JobCard first={opened} onClose={close} />
        </Dialog>
      )}
    </>
  );
}

function outcome({ state, report, done }: Job): string {
  return {
    queued: "waiting",
    running: `${count(done, "record")} so far`,
    previewed: "previewed, not imported",
    done: `${count(report.added, "paper")} added`,
    failed: "failed",
  }[state];
}

function JobItem({ first, onOpen }: { first: Job; onOpen(job: Job): void }) {
  const { job } = useJob(first);
  const target = useTarget(job.target);
  return (
    <Item
      mark={<Icon name={job.state === "failed" ? "alert" : "file"} size={18} />}
      title={job.name}
      detail={`Into ${target.name} · ${outcome(job)} · ${timeAgo(job.created_at)}`}
    >
      <Button compact label={`Details of ${job.name}`} onClick={() => onOpen(job)}>
        Details
      </Button>
    </Item>
  );
}
