import { useRequest } from "../../shared/ui/base/hooks";
import { Loading } from "../../shared/ui/base/states";
import { TypedAhead } from "../../shared/ui/notes/typed-ahead";
import type { Intent } from "../platform/intent";
import { callWorker } from "../platform/rpc";
import { useIntentProps } from "../shell/intent";
import { useWorkerEvents } from "../shell/mount";
import { NoPaper } from "../shell/NoPaper";
import { PaperView } from "../shell/PaperView";
import { SiteOffer } from "../shell/SiteOffer";
import { placementIn, useResolvedPaper } from "../shell/tab";

const takeTyped = () => callWorker("takeTyped", null);

/** A paper's notes beside the page: for writing, and where a click cannot open the sidebar. */
export function CardNotes({ intent }: { intent: Intent & { tabId: number } }) {
  const { data: resolved, error } = useResolvedPaper(intent.paper);
  const edition = useWorkerEvents("tabs");
  const tab = useRequest(() => callWorker("readTab", { tabId: intent.tabId }), [edition]).data;
  const following = useIntentProps(intent);
  if (!tab || (resolved === undefined && !error)) return <Loading />;
  if (!resolved) {
    return (
      <>
        <p class="card-text">
          Postil does not know this paper.{" "}
          {intent.write && "Anything that you quoted is kept as a draft."}
        </p>
        <NoPaper tab={tab} error={error} />
      </>
    );
  }
  return (
    <TypedAhead.Provider value={takeTyped}>
      <PaperView resolved={resolved} folded page={placementIn(tab)} {...following} />
      {tab.unallowed && tab.painted.length > 0 && <SiteOffer host={tab.unallowed} />}
    </TypedAhead.Provider>
  );
}
