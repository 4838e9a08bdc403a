/** The background worker: it holds the store, and is the only part that talks to the server.
 * The browser stops it when idle, so every listener is added here, at once, on each start. */

import { updateBadge, updateBadges } from "./badge";
import { createMenus, listenToMenusAndShortcuts } from "./menus";
import { answerMessages } from "./messages";
import { listenToOmnibox } from "./omnibox";
import { awaitApproval } from "./pairing";
import { divertPdf, forgetDiversion } from "./reading";
import { refreshSoon } from "./refresh";
import { currentSession, followViews, onSessionChange } from "./session";
import { followPermissions } from "./sites";
import { type RealTab, reports } from "./tabs";
import { tellViews, trackViews } from "./views";

const SYNC_MINUTES = 2;

async function prepare(): Promise<void> {
  await chrome.alarms.create("sync", { periodInMinutes: SYNC_MINUTES });
  await Promise.all([createMenus(), followPermissions(), updateBadges()]);
}

async function permissionsChanged(): Promise<void> {
  await followPermissions();
  tellViews("setup");
}

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await prepare();
  if (reason === "install" && !(await currentSession())) await chrome.runtime.openOptionsPage();
});
chrome.runtime.onStartup.addListener(prepare);
chrome.alarms.onAlarm.addListener(async () => (await currentSession())?.store.sync());
chrome.permissions.onAdded.addListener(permissionsChanged);
chrome.permissions.onRemoved.addListener(permissionsChanged);

chrome.tabs.onActivated.addListener(({ tabId }) => {
  tellViews("tabs");
  chrome.tabs.get(tabId).then(
    (tab) => updateBadge(tab as RealTab),
    () => {},
  );
});
chrome.tabs.onUpdated.addListener((tabId, { status, url }, tab) => {
  if (!status && !url) return;
  if (status === "loading") reports.delete(tabId);
  if (status === "complete") void divertPdf(tab as RealTab);
  tellViews("tabs");
  void updateBadge(tab as RealTab);
});
chrome.tabs.onRemoved.addListener((tabId) => {
  reports.delete(tabId);
  void forgetDiversion(tabId);
});

answerMessages();
listenToMenusAndShortcuts();
listenToOmnibox();
trackViews(followViews);
onSessionChange(refreshSoon);
void awaitApproval();
