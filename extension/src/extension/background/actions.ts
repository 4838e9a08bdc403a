/** What the shortcuts and context menus do. */

import { messageOf } from "../../shared/ui/base/format";
import { hostOf } from "../platform/address";
import { openPanel } from "../platform/side-panel";
import { canHoldFrame, showCard } from "./card";
import { keepQuote, requirePaper, resolvePaper, saveScrapedPaper } from "./papers";
import { readInPostil } from "./reading";
import { requireSession } from "./session";
import { isSwitchedOff } from "./sites";
import { command, inject, type RealTab, readTab, realTab } from "./tabs";

/** What the browser itself says was selected or clicked. In a PDF there is no other source. */
type Action = (tab: RealTab, given: string | undefined) => Promise<unknown>;

const PASSAGE_LENGTH = 2000;

async function selection(tab: RealTab, given: string | undefined): Promise<string> {
  const quote = (await inject(tab.id)) ? await command(tab.id, "tab.selection", null) : null;
  return (quote?.exact ?? given ?? "").trim();
}

const lookUp = (tab: RealTab, text: string) =>
  showCard(tab, { kind: "lookup", text: text.slice(0, PASSAGE_LENGTH) });

async function say(tab: RealTab, text: string): Promise<void> {
  if (await canHoldFrame(tab.id)) await command(tab.id, "tab.toast", { text });
  else await showCard(tab, { kind: "problem", text });
}

async function highlight(tab: RealTab, write: boolean): Promise<boolean> {
  return (await inject(tab.id)) && (await command(tab.id, "tab.highlight", { write })) === true;
}

const ACTIONS = {
  async lookup(tab, given) {
    const text = await selection(tab, given);
    const cited = await command(tab.id, "tab.cited", null);
    await (cited
      ? showCard(tab, { kind: "cited", ...cited, text, passive: false })
      : lookUp(tab, text));
  },

  lookupLink: (tab, link) => lookUp(tab, link ?? ""),

  async save(tab) {
    await inject(tab.id);
    const { paper, listed } = await readTab(tab);
    if (!paper && listed)
      throw new Error("This page lists many papers. Point at one, and press Save.");
    // A PDF has no title to be saved under, so the card asks for one.
    if (paper && !paper.claim && !(await resolvePaper(paper))) {
      return showCard(tab, { kind: "notes", tabId: tab.id, paper, noteId: null, write: false });
    }
    await showCard(tab, { kind: "saved", ...(await saveScrapedPaper(paper)), passive: false });
  },

  async highlight(tab) {
    await requireSession();
    if (await highlight(tab, false)) return;
    const off = await isSwitchedOff(hostOf(tab.url));
    throw new Error(off ? "Postil is switched off on this site." : "Select some words first.");
  },

  async note(tab, given) {
    const holdKeys = () => command(tab.id, "tab.hold_keys", null);
    const inPage = (await holdKeys()) ?? ((await inject(tab.id)) && (await holdKeys()));
    if (inPage && (await highlight(tab, true))) return;
    const { paper } = await readTab(tab);
    // The page holds the keys for an editor, so there has to be one.
    if (inPage) await requirePaper(paper);
    const exact = given?.replace(/\s+/g, " ").trim();
    const noteId = exact ? await keepQuote(paper, { exact, prefix: "", suffix: "" }, tab) : null;
    await showCard(tab, { kind: "notes", tabId: tab.id, paper, noteId, write: true });
  },

  read: readInPostil,

  panel: (tab) => inject(tab.id),
} satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;

/** Call it straight from the browser's event, since only then may the panel open. */
export async function act(name: ActionName, from: chrome.tabs.Tab | undefined, given?: string) {
  const known = from && from.windowId >= 0 ? from.windowId : chrome.windows.WINDOW_ID_CURRENT;
  if (name === "panel") await openPanel(known);
  const tab = await realTab(from);
  try {
    await (ACTIONS[name] as Action)(tab, given);
  } catch (error) {
    await say(tab, messageOf(error));
  }
}
