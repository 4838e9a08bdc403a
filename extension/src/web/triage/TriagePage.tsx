import "./triage.css";
import { Loading, useClient, useRequest } from "../../ui/base";
import { place } from "../router";
import { addressOf, preferenceKey, readRun, type Scope, scopeOf } from "./run";
import { Triage } from "./Triage";
import { TriageStart } from "./TriageStart";

/** How long resuming waits to hear whether another device got further. */
const SYNC_PATIENCE_MS = 1500;

export function TriagePage() {
  const { query } = place.value;
  const scope = scopeOf(query);
  return query.has("q") ? <Resume key={addressOf(scope)} scope={scope} /> : <TriageStart />;
}

function Resume({ scope }: { scope: Scope }) {
  const client = useClient();
  const { data: run } = useRequest(async () => {
    await Promise.race([client.sync(), new Promise((go) => setTimeout(go, SYNC_PATIENCE_MS))]);
    return readRun(await client.query("preference", preferenceKey(scope)));
  }, []);
  if (!run) return <Loading />;
  return (
    <Triage scope={scope} resumed={{ ...run, list: place.value.query.get("list") ?? run.list }} />
  );
}
