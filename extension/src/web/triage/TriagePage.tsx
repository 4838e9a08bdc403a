import "./triage.css";
import { Loading, useClient, useRequest } from "../../shared/ui/base";
import { place } from "../router";
import { addressOf, preferenceKey, readProgress, scopeOf, type TriageScope } from "./progress";
import { Triage } from "./Triage";
import { TriageStart } from "./TriageStart";

/** How long resuming waits to hear whether another device got further. */
const SYNC_PATIENCE_MS = 1500;

export function TriagePage() {
  const { query } = place.value;
  const scope = scopeOf(query);
  return query.has("q") ? <Resume key={addressOf(scope)} scope={scope} /> : <TriageStart />;
}

function Resume({ scope }: { scope: TriageScope }) {
  const client = useClient();
  const { data: progress } = useRequest(async () => {
    await Promise.race([client.sync(), new Promise((go) => setTimeout(go, SYNC_PATIENCE_MS))]);
    return readProgress(await client.query("preference", preferenceKey(scope)));
  }, []);
  if (!progress) return <Loading />;
  return (
    <Triage
      scope={scope}
      resumed={{ ...progress, list: place.value.query.get("list") ?? progress.list }}
    />
  );
}
