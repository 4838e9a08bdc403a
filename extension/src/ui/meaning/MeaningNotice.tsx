import "./meaning.css";
import { useClient } from "../base/hooks";
import { type MeaningStatus, useMeaning } from "./status";

export function MeaningNotice({ status }: { status: MeaningStatus | undefined }) {
  if (!status?.notice) return null;
  const { notice, progress, pending } = status;
  return (
    <p class="meaning-notice">
      {notice}
      {pending > 0 && <progress aria-label="Papers read" value={progress} />}
    </p>
  );
}

export function useMeaningStatus(): MeaningStatus | undefined {
  const client = useClient();
  const load = async () => ({ meaning: await client.request<MeaningStatus>("GET", "/meaning") });
  return useMeaning(load, []).data?.meaning;
}

/** For search results, which would otherwise just seem poor. */
export function ServerMeaningNotice() {
  return <MeaningNotice status={useMeaningStatus()} />;
}
