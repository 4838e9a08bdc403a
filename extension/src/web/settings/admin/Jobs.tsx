import { useEffect } from "preact/hooks";
import { Button, count, Empty, formatDateTime, toast } from "../../../shared/ui/base";
import { Item, Loaded, Section } from "../Section";
import { useResource } from "../useResource";

interface Failure {
  kind: string;
  error: string;
  jobs: number;
  attempts: number;
  next_attempt_at: string;
}

const RELOAD_MS = 2000;

export function Jobs() {
  const resource = useResource<{ failures: Failure[] }>("/admin/jobs");
  // A job ends in the background, after the request that started it.
  useEffect(() => {
    if (!resource.data?.failures.length) return;
    const timer = setTimeout(resource.reload, RELOAD_MS);
    return () => clearTimeout(timer);
  }, [resource.data]);

  async function retry() {
    if (await resource.attempt("POST", "/admin/jobs/retry")) {
      toast("Trying again. A job leaves this list once it has worked.");
    }
  }

  return (
    <Loaded from={resource}>
      {({ failures }) =>
        failures.length === 0 ? (
          <Empty icon="check" title="No job is failing">
            Imports, backups and clean-up run in the background. One that fails three times in a row
            is listed here.
          </Empty>
        ) : (
          <Section
            title="Jobs that keep failing"
            lead="Postil goes on trying these, at least once an hour. Other jobs do not wait for them."
            actions={<Button onClick={retry}>Try again now</Button>}
          >
            <ul class="items">
              {failures.map((failure) => (
                <FailureItem key={failure.kind + failure.error} {...failure} />
              ))}
            </ul>
          </Section>
        )
      }
    </Loaded>
  );
}

function FailureItem({ kind, error, jobs, attempts, next_attempt_at }: Failure) {
  const name = kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("_", " ");
  return (
    <Item
      title={
        <>
          {name} {jobs > 1 && <span class="chip">{count(jobs, "job")}</span>}
        </>
      }
      detail={
        <>
          <div>{error}</div>
          {count(attempts, "attempt")} so far. The next is due {formatDateTime(next_attempt_at)}.
        </>
      }
    />
  );
}
