import { Button, count, Empty, formatDateTime } from "../../../shared/ui/base";
import { Item, Loaded, Section } from "../Section";
import { useResource } from "../useResource";

interface Failure {
  kind: string;
  error: string;
  jobs: number;
  attempts: number;
  next_attempt_at: string;
}

export function Jobs() {
  const resource = useResource<{ failures: Failure[] }>("/admin/jobs");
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
            actions={
              <Button onClick={() => resource.attempt("POST", "/admin/jobs/retry")}>
                Try again now
              </Button>
            }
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
