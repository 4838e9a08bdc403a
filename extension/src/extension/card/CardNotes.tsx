import { useRequest } from "../../shared/ui/base/hooks";
import { ErrorState, Loading } from "../../shared/ui/base/states";
import type { Intent } from "../platform/intent";
import { callWorker } from "../platform/rpc";
import { useIntentProps } from "../shell/intent";
import { useWorkerEvents } from "../shell/mount";
import { PaperView } from "../shell/PaperView";
import { placementIn, useResolvedPaper } from "../shell/tab";

/** The panel's job, where a click in the page cannot open the sidebar. */
export function CardNotes({ intent }: { intent: Intent }) {
  const { data: resolved, error, reload } = useResolvedPaper(intent.paper);
  const edition = useWorkerEvents("tabs");
  const tab = useRequest(() => callWorker("readTab", {}), [edition]).data;
  const following = useIntentProps(intent);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (resolved === null) return <p class="card-text">Postil does not know this paper.</p>;
  if (!resolved || !tab) return <Loading />;
  return <PaperView resolved={resolved} folded page={placementIn(tab)} {...following} />;
}
