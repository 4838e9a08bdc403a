/** The toolbar button says whether the tab's paper is yours, and how many notes it has. */

import type { Holding } from "../../shared/model/client";
import { count } from "../../shared/ui/base/format";
import { hostOf } from "../platform/address";
import { holdingOf } from "./papers";
import { currentSession, type Session } from "./session";
import { isSwitchedOff } from "./sites";
import { type RealTab, readTab, reports } from "./tabs";

const CALM = "#17606a";
const URGENT = "#a82d22";
const MOST_COUNTED = 99;

interface Badge {
  text: string;
  title: string;
}

function describe({ reading, notes }: Holding): Badge {
  const text = notes > MOST_COUNTED ? `${MOST_COUNTED}+` : String(notes || "✓");
  const savedState = reading ? "saved" : notes ? "" : "on a list";
  const parts = [savedState, notes ? count(notes, "note") : ""].filter(Boolean);
  return { text, title: `Postil: ${parts.join(", ")}` };
}

function problemBadge(session: Session | null): Badge | null {
  if (!session) return { text: "!", title: "Postil is not connected. Click to connect it." };
  const { connection, unsent } = session.store.status();
  if (connection === "signed_out") {
    return { text: "!", title: "Postil was signed out. Click to connect it again." };
  }
  return unsent ? { text: "!", title: `Postil: ${count(unsent, "change")} not sent` } : null;
}

async function show({ text, title }: Badge, tabId?: number): Promise<void> {
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: text === "!" ? URGENT : CALM }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title }),
    // The tab may have closed meanwhile.
  ]).catch(() => {});
}

const BLANK = { text: "", title: "Postil" };

export async function updateBadge(tab: RealTab): Promise<void> {
  // Postil has no access to this tab, and leaves its store closed.
  if (!tab.url && !reports.has(tab.id)) return;
  const session = await currentSession();
  const { url, paper } = await readTab(tab);
  const hidden = !session || !paper || (await isSwitchedOff(hostOf(url)));
  const holding = hidden ? null : await holdingOf(session.store, paper.probe);
  await show(problemBadge(session) ?? (holding ? describe(holding) : BLANK), tab.id);
}

export async function updateBadges(): Promise<void> {
  await show(problemBadge(await currentSession()) ?? BLANK);
  const tabs = await chrome.tabs.query({ active: true });
  await Promise.all(tabs.map((tab) => updateBadge(tab as RealTab)));
}
