import { useEffect, useRef } from "preact/hooks";
import type { TabView } from "../background/view-handlers";
import type { PagePaper } from "../content/messages";
import { ask } from "../platform/ask";
import type { Resolved } from "../platform/resolved";
import { type Requested, useQuery, useRequest } from "../ui/base/hooks";
import type { Placement } from "../ui/notes/NoteList";
import { useNews } from "./mount";

export type ActiveTab = TabView & { windowId: number };

/** The window's active tab, as it changes. With `start`, the page is read even on a site where
 * Postil does not run by itself, which a click on the toolbar button allows. */
export function useActiveTab(start: boolean): ActiveTab | undefined {
  const edition = useNews("tabs");
  const started = useRef(false);
  return useRequest(async () => {
    const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
    if (tab?.id === undefined) return undefined;
    const first = start && !started.current;
    started.current = true;
    return { ...(await ask("readTab", { tabId: tab.id, start: first })), windowId: tab.windowId };
  }, [edition]).data;
}

/** The paper behind what a page says: null if nobody knows it, and undefined until that is clear. */
export function useResolved(
  found: PagePaper | null | undefined,
): Omit<Requested<Resolved | null>, "loading"> {
  const key = JSON.stringify(found ?? null);
  const online = useQuery("status")?.connection === "online";
  const held = useQuery("recognise", found ? [found.probe] : [])?.[0]?.paper.id;
  const { data, error, reload } = useRequest(
    async () => ({ key, resolved: found ? await ask("resolvePaper", found) : null }),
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
export function placementIn(tab: TabView): Placement | undefined {
  if (!tab.paper?.claim || tab.switchedOff) return undefined;
  return {
    painted: tab.painted,
    missing: tab.missing,
    missingLabel: "Not on this page",
    reveal: (noteId) => ask("reveal", { tabId: tab.id, noteId }),
  };
}
