/** The card that floats in a web page. Any page can frame card.html, so the card shows nothing
 * until it redeems a ticket, which works once, and only in the tab that it was issued for. */

import { newId } from "../../shared/model/ids";
import type { CardContent } from "../platform/view-messages";
import { command, contentTypeOf, inject, type RealTab } from "./tabs";

interface Ticket {
  content: CardContent;
  /** Null for a card in a window of its own. */
  tabId: number | null;
}

const WINDOW_SIZE = { width: 440, height: 520 };

export async function cardUrl(content: CardContent, tabId: number | null): Promise<string> {
  const id = newId();
  await chrome.storage.session.set({ [`ticket:${id}`]: { content, tabId } satisfies Ticket });
  return chrome.runtime.getURL(`card.html#${id}`);
}

export async function redeem(id: string, tabId: number | undefined): Promise<CardContent | null> {
  const key = `ticket:${id}`;
  const ticket = (await chrome.storage.session.get(key))[key] as Ticket | undefined;
  if (!ticket || (ticket.tabId !== null && ticket.tabId !== tabId)) return null;
  await chrome.storage.session.remove(key);
  return ticket.content;
}

/** Beside the selection if the page can hold a frame, and otherwise in a small window. */
export async function showCard(tab: RealTab, content: CardContent): Promise<void> {
  if (!(await canHoldFrame(tab.id))) return showCardInWindow(content);
  const write = content.kind === "notes" && content.write;
  const mode = write ? "write" : content.kind === "saved" ? "file" : "read";
  await command(tab.id, "tab.open_frame", { url: await cardUrl(content, tab.id), mode });
}

export async function showCardInWindow(content: CardContent): Promise<void> {
  await chrome.windows.create({ url: await cardUrl(content, null), type: "popup", ...WINDOW_SIZE });
}

export async function canHoldFrame(tabId: number): Promise<boolean> {
  if (!(await inject(tabId))) return false;
  return /html|^text\/plain/.test((await contentTypeOf(tabId)) ?? "");
}
