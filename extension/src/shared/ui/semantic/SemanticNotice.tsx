import "./semantic.css";
import { useClient } from "../base/hooks";
import { type SemanticStatus, useSemanticRequest } from "./status";

export function SemanticNotice({ status }: { status: SemanticStatus | undefined }) {
  if (!status?.notice) return null;
  const { notice, progress, pending } = status;
  return (
    <p class="semantic-notice">
      {notice}
      {pending > 0 && <progress aria-label="Papers read" value={progress} />}
    </p>
  );
}

export function useSemanticStatus(): SemanticStatus | undefined {
  const client = useClient();
  const load = async () => ({ meaning: await client.request<SemanticStatus>("GET", "/meaning") });
  return useSemanticRequest(load, []).data?.meaning;
}

/** For search results, which would otherwise just seem poor. */
export function ServerSemanticNotice() {
  return <SemanticNotice status={useSemanticStatus()} />;
}
