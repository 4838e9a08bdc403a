/** All that the extension's own pages may ask for. */

import type { PagePaper, PageReport } from "../content/messages";
import { hostOf } from "../platform/address";
import type { RemoteMethod } from "../platform/remote-client";
import type { Account } from "../store/rows";
import { redeem } from "./frames";
import { beginPairing, cancelPairing, currentPairing, type Pairing } from "./pairing";
import { resolvePaper } from "./papers";
import { refreshEverything } from "./refresh";
import { requireSession, signOut } from "./session";
import { readSetting } from "./settings";
import { isSwitchedOff, listSites, type Site, switchSites } from "./sites";
import { command, inject, type RealTab, readTab } from "./tabs";
import { tellViews } from "./views";

type Sender = chrome.runtime.MessageSender;

export interface Setup {
  connection: { server: string; account: Account } | null;
  pairing: Pairing | null;
  sites: Site[];
}

export type TabView = PageReport & { id: number; title: string; switchedOff: boolean };

/** The tab that a card is framed in. */
const ownTab = (sender: Sender) => sender.tab?.id ?? chrome.tabs.TAB_ID_NONE;

export const viewHandlers = {
  async client(call: { accountId: string; method: RemoteMethod; args: unknown[] }) {
    const { store, account } = await requireSession();
    if (account.id !== call.accountId) throw new Error("Postil now has another account connected.");
    return Reflect.apply(store[call.method], store, call.args) as Promise<unknown>;
  },

  async setup(_: null): Promise<Setup> {
    const [kept, pairing, sites] = await Promise.all([
      readSetting("connection"),
      currentPairing(),
      listSites(),
    ]);
    return { connection: kept && { server: kept.server, account: kept.account }, pairing, sites };
  },

  beginPairing: (address: string) => beginPairing(address),
  cancelPairing: (_: null) => cancelPairing(),
  signOut: (_: null) => signOut(),

  async switchSites({ names, on }: { names: string[]; on: boolean }) {
    await switchSites(names, on);
    tellViews("setup");
    tellViews("tabs");
    await refreshEverything();
  },

  /** With `start`, which follows a click on Postil, it reads pages beyond the known sites too. */
  async readTab(asked: { tabId?: number; start?: boolean }, sender: Sender): Promise<TabView> {
    const tabId = asked.tabId ?? ownTab(sender);
    if (asked.start) await inject(tabId);
    const tab = (await chrome.tabs.get(tabId)) as RealTab;
    const report = await readTab(tab);
    const switchedOff = await isSwitchedOff(hostOf(report.url));
    return { ...report, id: tabId, title: tab.title ?? "", switchedOff };
  },

  /** Cut short here, since the whole library would make a heavy message. */
  async recentlySaved(limit: number) {
    const saved = await (await requireSession()).store.query("saved");
    return saved.slice(0, limit).map(({ paper }) => paper);
  },

  resolvePaper: (paper: PagePaper) => resolvePaper(paper),

  reveal: ({ tabId, noteId }: { tabId: number; noteId: string }) =>
    command(tabId, "tab.reveal", { note: noteId }),

  redeemTicket: (ticket: string, sender: Sender) => redeem(ticket, sender.tab?.id),
  resizeCard: (height: number, sender: Sender) =>
    command(ownTab(sender), "tab.resize_frame", { height }),
  closeCard: (_: null, sender: Sender) => command(ownTab(sender), "tab.close_frame", null),
};

export type ViewHandlers = typeof viewHandlers;
