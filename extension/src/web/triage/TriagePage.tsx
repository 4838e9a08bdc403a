import "./triage.css";
import { ErrorState, Loading, useClient, useRequest } from "../../shared/ui/base";
import { place } from "../router";
import { addressOf, scopeOf, type TriageScope } from "./scope";
import { Triage } from "./Triage";
import { TriageStart } from "./TriageStart";
import { resume } from "./useTriage";

export function TriagePage() {
  const { query } = place.value;
  const scope = scopeOf(query);
  return query.has("q") ? <Resume key={addressOf(scope)} scope={scope} /> : <TriageStart />;
}

function Resume({ scope }: { scope: TriageScope }) {
  const client = useClient();
  const { data, error, reload } = useRequest(() => resume(client, scope), []);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  return data ? <Triage scope={scope} resumed={data} /> : <Loading />;
}
