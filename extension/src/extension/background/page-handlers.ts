/** All that a content script may ask for. It shares a process with its web page, so it is
 * given quotes and colours, and never a note's text, a name or the token. */

import type { Holding, PaperProbe } from "../../shared/model/client";
import { hostOf } from "../platform/address";
import { sendIntent } from "../platform/intent";
import type { Editor, PageRequests, SavedState } from "../platform/page-messages";
import { openPanel } from "../platform/side-panel";
import type { CardContent } from "../platform/view-messages";
import { act } from "./actions";
import { chosenTeam } from "./audience";
import { updateBadge } from "./badge";
import { cardUrl } from "./card";
import { fillIn } from "./fill-in";
import { addQuote, holdingOf, recogniseOnServer, saveScrapedPaper } from "./papers";
import { currentSession, requireSession, type Session } from "./session";
import { isSwitchedOff, unallowedHost } from "./sites";
import { command, type RealTab, reports } from "./tabs";
import { tellViews } from "./views";

/** A page with more papers than this is marked from the device alone. */
const MOST_ASKED_OF_SERVER = 30;
const SYNC_AT_MOST_EVERY_MS = 15_000;

/** The members' colours, in tones that show on light and dark pages alike. */
const SEAT_COLOURS = "#2a9daa #e07b30 #9670dc #66a836 #dc5c92 #4f88e0 #b89a1c #8592a3".split(" ");

let syncedAt = Number.NEGATIVE_INFINITY;

async function savedStateOf({ store, account }: Session, holding: Holding): Promise<SavedState> {
  const notes = holding.notes ? await store.query("notesOn", holding.paper.id) : [];
  const highlights = notes.flatMap(({ id, quote, colour, space_id, seat, deleted_at }) => {
    if (!quote || deleted_at) return [];
    const highlight = { id, quote, colour: colour ?? "yellow", mine: space_id === account.id };
    return highlight.mine
      ? highlight
      : { ...highlight, ink: SEAT_COLOURS[(seat ?? 0) % SEAT_COLOURS.length] };
  });
  return { status: holding.reading?.status ?? null, notes: holding.notes, highlights };
}

/** Answers at once from the device. If the server then knows better, as for a paper whose title
 * changed between versions, the page is told to ask again. */
async function holdingsOf({ store }: Session, probes: PaperProbe[], tabId: number) {
  if (probes.length > MOST_ASKED_OF_SERVER) return store.query("recognise", probes);
  const holdings = await Promise.all(probes.map((probe) => holdingOf(store, probe)));
  const unknown = probes.filter((_, index) => !holdings[index]);
  recogniseOnServer(store, unknown)
    .then((papers) =>
      store.query(
        "holdings",
        papers.flatMap((paper) => paper?.id ?? []),
      ),
    )
    .then(async (held) => {
      if (!held.some(Boolean)) return;
      await command(tabId, "tab.refresh", null);
      await updateBadge((await chrome.tabs.get(tabId)) as RealTab);
    })
    // Offline, the device's answer stands.
    .catch(() => {});
  return holdings;
}

async function inFrame(tab: RealTab, content: CardContent): Promise<Editor> {
  return { frame: await cardUrl(content, tab.id) };
}

export const pageHandlers: {
  [Type in keyof PageRequests]: (
    args: PageRequests[Type]["args"],
    tab: RealTab,
  ) => Promise<PageRequests[Type]["result"]>;
} = {
  async "page.saved_states"({ probes }, tab) {
    const session = await currentSession();
    if (!session || (await isSwitchedOff(hostOf(tab.url)))) return null;
    const holdings = await holdingsOf(session, probes, tab.id);
    return Promise.all(holdings.map((holding) => holding && savedStateOf(session, holding)));
  },

  async "page.report"(report, tab) {
    reports.set(tab.id, report);
    tellViews("tabs");
    const session = await currentSession();
    if (session) await fillIn(session.store, report.paper);
    await updateBadge(tab);
    // A note made a moment ago on another device should not wait for the next alarm.
    if (report.paper && performance.now() - syncedAt > SYNC_AT_MOST_EVERY_MS) {
      syncedAt = performance.now();
      void session?.store.sync();
    }
    return null;
  },

  async "page.save"({ paper }, tab) {
    return inFrame(tab, { kind: "saved", ...(await saveScrapedPaper(paper)), passive: true });
  },

  async "page.highlight"({ paper, quote, source, colour, shared, write }, tab) {
    const teamId = shared ? await chosenTeam(tab.id) : undefined;
    if (teamId === null) throw new Error("You are no longer in that team. Choose who sees this.");
    const { id, isFirst } = await addQuote(paper, { quote, source, colour, teamId });
    // Not in the side panel, which cannot take the keyboard from the page.
    if (write) return inFrame(tab, { kind: "notes", tabId: tab.id, paper, noteId: id, write });
    const host = isFirst && (await unallowedHost(tab.url));
    return host ? inFrame(tab, { kind: "site", host }) : { frame: null };
  },

  async "page.audience"({ shared }, tab) {
    return inFrame(tab, { kind: "audience", teamId: shared ? await chosenTeam(tab.id) : null });
  },

  async "page.look_up"(_, tab) {
    await act("lookup", tab);
    return null;
  },

  async "page.cite"({ works, hasList }, tab) {
    const isOn = (await currentSession()) && !(await isSwitchedOff(hostOf(tab.url)));
    const card = { kind: "cited", works, hasList, text: "", passive: true } as const;
    return isOn ? inFrame(tab, card) : { frame: null };
  },

  async "page.open"({ paper, note }, tab) {
    const panelOpened = openPanel(tab.windowId);
    await requireSession();
    const target = { paper, noteId: note, write: false };
    if (!(await panelOpened)) return inFrame(tab, { kind: "notes", tabId: tab.id, ...target });
    await sendIntent(tab.windowId, target);
    return { frame: null };
  },
};
