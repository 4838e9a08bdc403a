/** Reaching the content script of a tab, and knowing the tab's paper where there is no script. */

import { identify } from "../../shared/model/identifiers";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import type { PageCommands, PageReport } from "../platform/page-messages";

const PERMISSION_MS = 100;

/** Null if no script answers. */
export async function command<Type extends keyof PageCommands>(
  tabId: number,
  type: Type,
  args: PageCommands[Type]["args"],
): Promise<PageCommands[Type]["result"] | null> {
  try {
    return (await chrome.tabs.sendMessage(tabId, { type, args }, { frameId: 0 })) ?? null;
  } catch {
    return null;
  }
}

/** Starts the script on a page that the user has just pointed Postil at. False where the
 * browser forbids it, as on its own pages. */
export async function inject(tabId: number): Promise<boolean> {
  const run = () => chrome.scripting.executeScript({ target: { tabId }, files: ["content.js"] });
  // A shortcut's permission can reach a busy page after the script, which is then refused.
  const frames = await run()
    .catch(() => new Promise((resolve) => setTimeout(resolve, PERMISSION_MS)).then(run))
    .catch(() => []);
  return frames.length > 0;
}

/** Null where the browser lets no script in. */
export async function contentTypeOf(tabId: number): Promise<string | null> {
  const frames = await chrome.scripting
    .executeScript({ target: { tabId }, func: () => document.contentType })
    .catch(() => []);
  return frames[0]?.result ?? null;
}

export function paperAt(url: string | undefined): ScrapedPaper | null {
  const identifier = url && /^https?:/.test(url) ? identify(url) : null;
  return identifier ? { probe: { identifiers: [identifier] }, claim: null } : null;
}

/** Each tab's latest report, which saves reading a long page again. It is lost with the worker. */
export const reports = new Map<number, PageReport>();

export async function readTab(tab: RealTab): Promise<PageReport> {
  const report = reports.get(tab.id) ?? (await command(tab.id, "tab.describe", null));
  if (report?.paper || report?.listed) return report;
  const url = report?.url ?? tab.url ?? "";
  return { url, paper: paperAt(url), listed: 0, painted: [], missing: [] };
}

/** A PDF viewer's own events may come without a usable tab. */
export async function realTab(tab: chrome.tabs.Tab | undefined): Promise<RealTab> {
  const usable = tab?.id !== undefined && tab.id >= 0;
  const [found] = usable ? [tab] : await chrome.tabs.query({ active: true, currentWindow: true });
  if (found?.id === undefined) throw new Error("There is no open page to act on.");
  return { ...found, id: found.id };
}

export type RealTab = chrome.tabs.Tab & { id: number };

export async function refreshPages(): Promise<void> {
  const tabs = await chrome.tabs.query({ discarded: false });
  await Promise.all(tabs.map(({ id }) => id !== undefined && command(id, "tab.refresh", null)));
}
