import { ask } from "../platform/ask";
import type { Intent } from "../platform/intent";
import { useIntentProps } from "../shell/intent";
import { useNews } from "../shell/mount";
import { PaperView } from "../shell/PaperView";
import { placementIn, useResolved } from "../shell/tab";
import { useRequest } from "../ui/base/hooks";
import { ErrorState, Loading } from "../ui/base/states";

/** The panel's job, where a click in the page cannot open the sidebar. */
export function CardNotes({ intent }: { intent: Intent }) {
  const { data: resolved, error, reload } = useResolved(intent.paper);
  const edition = useNews("tabs");
  const tab = useRequest(() => ask("readTab", {}), [edition]).data;
  const following = useIntentProps(intent);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (resolved === null) return <p class="card-text">Postil does not know this paper.</p>;
  if (!resolved || !tab) return <Loading />;
  return <PaperView resolved={resolved} folded page={placementIn(tab)} {...following} />;
}
