import { useState } from "preact/hooks";
import { Field, useClient } from "../../../shared/ui/base";
import { useServerInfo } from "../../auth/server";
import { Form } from "../../forms/Form";
import { Section } from "../Section";
import { JobCard } from "./JobCard";
import type { Job } from "./jobs";

export function FetchVenue({ onDone }: { onDone?(): void }) {
  const client = useClient();
  const server = useServerInfo().data;
  const [job, setJob] = useState<Job>();
  const [withLogin, setWithLogin] = useState(false);

  async function fetchVenue(values: Record<string, string>) {
    setJob(await client.request<Job>("POST", "/sources/fetch", values));
  }

  function close() {
    setJob(undefined);
    onDone?.();
  }

  if (server?.fetching === false) {
    return (
      <Section title="Fetch a venue" lead="This server is set to contact no outside service." />
    );
  }
  return (
    <Section
      title="Fetch a venue"
      lead="Loads a whole conference into the catalogue, from PMLR, the conference's site or OpenReview. Nothing is sent until you press Fetch."
    >
      {job ? (
        <JobCard first={job} onClose={close} />
      ) : (
        <>
          <Form inline action="Fetch" variant="plain" onSubmit={fetchVenue}>
            <Field label="Venue and year">
              <input name="venue" required defaultValue="ICML 2025" autocomplete="off" />
            </Field>
            {withLogin && (
              <>
                <Field label="OpenReview login">
                  <input name="username" required autocomplete="off" />
                </Field>
                <Field label="OpenReview password">
                  <input name="password" type="password" required autocomplete="off" />
                </Field>
              </>
            )}
          </Form>
          <label class="setting-switch small">
            <input type="checkbox" checked={withLogin} onChange={() => setWithLogin(!withLogin)} />
            Use my OpenReview login, for this fetch only
          </label>
        </>
      )}
    </Section>
  );
}
