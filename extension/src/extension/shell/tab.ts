import { useEffect, useRef } from "preact/hooks";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import { type Requested, useQuery, useRequest } from "../../shared/ui/base/hooks";
import type { HighlightPositions } from "../../shared/ui/notes/NoteList";
import type { ResolvedPaper } from "../platform/resolved-paper";
import { callWorker } from "../platform/rpc";
import type { TabView } from "../platform/view-messages";
import { useWorkerEvents } from "./mount";

export type ActiveTab = TabView & { windowId: number };

/** The window's active tab, as it changes. With `start`, the page is read even on a site where
 * Postil does not run by itself, which a click on the toolbar button allows. */
export function useActiveTab(start: boolean): ActiveTab | undefined {
  const edition = useWorkerEvents("tabs");
  const started = useRef(false);
  return useRequest(async () => {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    if (tab?.id === undefined) return undefined;
    const first = start && !started.current;
    started.current = true;
    return {
      ...(await callWorker("readTab", { tabId: tab.id, start: first })),
      windowId: tab.windowId,
    };
  }, [edition]).data;
}

/** The paper behind what a page says: null if nobody knows it, and undefined until that is clear. */
export function useResolvedPaper(
  found: ScrapedPaper | null | undefined,
): Omit<Requested<ResolvedPaper | null>, "loading"> {
  const key = JSON.stringify(found ?? null);
  const online = useQuery("status")?.connection === "online";
  const held = useQuery("recognise", found ? [found.probe] : [])?.[0]?.paper.id;
  const { data, error, reload } = useRequest(
    async () => ({ key, resolved: found ? await callWorker("resolvePaper", found) : null }),
    [key, held],
  );
  useEffect(() => {
    if (online && error) reload();
  }, [online]);
  // The last page's paper must not stand in for this one's, even for a moment.
  return { data: data?.key === key ? data.resolved : undefined, error, reload };
}

/** Where the highlights lie in the tab. Nothing is painted in a PDF, on a page that only names
 * its paper, or on a site that is switched off. */
export function placementIn(tab: TabView): HighlightPositions | undefined {
  if (!tab.paper?.claim || tab.switchedOff) return undefined;
  return {
    painted: tab.painted,
    missing: tab.missing,
    missingLabel: "Not on this page",
    reveal: (noteId) => callWorker("reveal", { tabId: tab.id, noteId }),
  };
}
