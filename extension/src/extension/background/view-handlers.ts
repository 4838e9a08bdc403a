/** Answers the extension's own pages. */

import { wholeClaim } from "../../shared/sites/citation";
import { hostOf } from "../platform/address";
import type { ViewRequests } from "../platform/view-messages";
import { chooseAudience } from "./audience";
import { redeem, showCardInWindow } from "./card";
import { fetchRecords } from "./fill-in";
import { beginPairing, cancelPairing, currentPairing } from "./pairing";
import { resolvePaper } from "./papers";
import { pdfOf, readInPostil, sendPdf } from "./reading";
import { refreshEverything } from "./refresh";
import { requireSession, signOut } from "./session";
import { changeSetting, readSetting } from "./settings";
import { isSwitchedOff, listSites, switchSites, unallowedHost } from "./sites";
import { command, inject, type RealTab, readTab } from "./tabs";
import { tellViews } from "./views";

type Sender = chrome.runtime.MessageSender;
type ViewHandlers = {
  [Name in keyof ViewRequests]: (
    args: ViewRequests[Name]["args"],
    sender: Sender,
  ) => Promise<ViewRequests[Name]["result"]>;
};

/** The tab that a card is framed in. */
const ownTab = (sender: Sender) => sender.tab?.id ?? chrome.tabs.TAB_ID_NONE;

export const viewHandlers: ViewHandlers = {
  async client(call) {
    const { store, account } = await requireSession();
    if (account.id !== call.accountId) throw new Error("Postil now has another account connected.");
    return Reflect.apply(store[call.method], store, call.args) as Promise<unknown>;
  },

  async setup() {
    const [kept, pairing, sites, alwaysRead] = await Promise.all([
      readSetting("connection"),
      currentPairing(),
      listSites(),
      readSetting("alwaysRead"),
    ]);
    return {
      connection: kept && { server: kept.server, account: kept.account },
      pairing,
      sites,
      alwaysRead,
    };
  },

  beginPairing: (address) => beginPairing(address),
  cancelPairing: () => cancelPairing(),
  signOut: () => signOut(),

  async switchSites({ names, on }) {
    await switchSites(names, on);
    tellViews("setup");
    tellViews("tabs");
    await refreshEverything();
  },

  async readTab(asked, sender) {
    const tabId = asked.tabId ?? ownTab(sender);
    if (asked.start) await inject(tabId);
    const tab = (await chrome.tabs.get(tabId)) as RealTab;
    const report = await readTab(tab);
    const switchedOff = await isSwitchedOff(hostOf(report.url));
    return {
      ...report,
      id: tabId,
      title: tab.title ?? "",
      switchedOff,
      hasPdf: (await pdfOf(tab)) !== null,
      unallowed: await unallowedHost(report.url),
    };
  },

  readInPostil: async (tabId) => readInPostil((await chrome.tabs.get(tabId)) as RealTab),
  sendPdf: (pdf) => sendPdf(pdf),

  async setAlwaysRead(on) {
    await changeSetting("alwaysRead", () => on);
    tellViews("setup");
  },

  async recentlySaved(limit) {
    const saved = await (await requireSession()).store.query("saved");
    return saved.slice(0, limit).map(({ paper }) => paper);
  },

  resolvePaper: (paper) => resolvePaper(paper),

  reveal: ({ tabId, noteId }) => command(tabId, "tab.reveal", { note: noteId }),

  async mentionedPapers(tabId) {
    const works = (await command(tabId, "tab.mentioned", null)) ?? [];
    return works.map(({ listed, ...work }) =>
      listed ? { ...work, listed: { probe: listed.probe, claim: wholeClaim(listed) } } : work,
    );
  },

  async fetchRecords(paperIds) {
    void fetchRecords((await requireSession()).store, paperIds);
  },

  chooseAudience: (teamId, sender) => chooseAudience(ownTab(sender), teamId),
  offerSite: (host) => showCardInWindow({ kind: "site", host }),

  redeemTicket: (ticket, sender) => redeem(ticket, sender.tab?.id),
  resizeCard: (height, sender) => command(ownTab(sender), "tab.resize_frame", { height }),
  takeTyped: (_, sender) => command(ownTab(sender), "tab.take_typed", null),
  closeCard: (_, sender) => command(ownTab(sender), "tab.close_frame", null),
};
