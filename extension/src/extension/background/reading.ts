/** "Read in Postil": finds a tab's PDF, and hands its bytes to the server. */

import { setStatus } from "../../shared/model/changes";
import type { FileView } from "../../shared/model/client";
import { hostOf, looksLikePdf } from "../platform/address";
import { mutateOn } from "../platform/resolved-paper";
import type { FoundPdf, PdfToSend } from "../platform/view-messages";
import { resolvePaper } from "./papers";
import { currentSession, requireSession } from "./session";
import { readSetting } from "./settings";
import { isSwitchedOff } from "./sites";
import { contentTypeOf, inject, paperAt, type RealTab, readTab } from "./tabs";

const isWebAddress = (url: string | null | undefined): url is string => /^https?:/.test(url ?? "");

/** Firefox lets no script into its PDF viewer, so there only the address can tell. */
async function shownPdf({ id, url }: RealTab): Promise<FoundPdf | null> {
  if (!isWebAddress(url)) return null;
  const type = await contentTypeOf(id);
  const isPdf = type ? type === "application/pdf" : looksLikePdf(url);
  return isPdf ? { url, paper: paperAt(url) } : null;
}

/** The PDF that the tab's page names as its own, or else the one that the tab shows. */
export async function pdfOf(tab: RealTab): Promise<FoundPdf | null> {
  const { paper } = await readTab(tab);
  const url = paper?.claim?.pdf_url;
  return isWebAddress(url) ? { url, paper } : shownPdf(tab);
}

/** A page does the download, since the browser stops a worker that waits long for a reply. */
const transferPage = (pdf: FoundPdf) =>
  chrome.runtime.getURL(`read.html#${encodeURIComponent(JSON.stringify(pdf))}`);

export async function readInPostil(tab: RealTab): Promise<void> {
  await requireSession();
  if (tab.url?.startsWith("file:")) {
    throw new Error("To read a file of this computer, drop it on Postil's web app.");
  }
  await inject(tab.id);
  // A tab that takes no script may be Firefox's viewer, at an address that does not say so.
  const isClosed = isWebAddress(tab.url) && !(await contentTypeOf(tab.id));
  const pdf = (await pdfOf(tab)) ?? (isClosed && { url: tab.url ?? "", paper: paperAt(tab.url) });
  if (!pdf) throw new Error("This page names no PDF. Open the PDF, and try again there.");
  const beside = { windowId: tab.windowId, index: tab.index + 1, openerTabId: tab.id };
  await chrome.tabs.create({ url: transferPage(pdf), ...beside });
}

const divertedKey = (tabId: number) => `diverted:${tabId}`;

/** By the setting, turns a PDF's tab into the reader. Going back to the PDF leaves it be. */
export async function divertPdf(tab: RealTab): Promise<void> {
  if (tab.incognito || !(await readSetting("alwaysRead"))) return;
  if (!(await currentSession()) || (await isSwitchedOff(hostOf(tab.url)))) return;
  const pdf = await shownPdf(tab);
  const key = divertedKey(tab.id);
  if (!pdf || (await chrome.storage.session.get(key))[key] === pdf.url) return;
  await chrome.storage.session.set({ [key]: pdf.url });
  await chrome.tabs.update(tab.id, { url: transferPage(pdf) });
}

export const forgetDiversion = (tabId: number) => chrome.storage.session.remove(divertedKey(tabId));

/** Resolves to the file's id. Without a paper, the server finds it from the first page. */
export async function sendPdf({ contentUrl, name, paper }: PdfToSend): Promise<string> {
  const { store } = await requireSession();
  const query = new URLSearchParams({ name });
  const resolved = paper && (await resolvePaper(paper).catch(() => null));
  if (resolved) {
    const { id } = resolved.paper;
    if (resolved.claim) await mutateOn(store, resolved, [setStatus(id, "to_read")]);
    await store.sync();
    query.set("paper_id", (await store.query("holding", id))?.paper.id ?? id);
  }
  const content = await (await fetch(contentUrl)).blob();
  return (await store.request<FileView>("POST", `/files?${query}`, content)).id;
}
