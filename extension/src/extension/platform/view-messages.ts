/** What the extension's own pages may ask of the background worker. */

import type { Client } from "../../shared/model/client";
import type { Account, Paper } from "../../shared/model/rows";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import type { Intent } from "./intent";
import type { Cited, MentionedPaper, PageReport } from "./page-messages";
import type { ResolvedPaper } from "./resolved-paper";

export interface Pairing {
  server: string;
  /** The approval page shows it too. */
  code: string;
  approveUrl: string;
  /** Why it ended without a token. */
  failure?: string;
}

export interface SiteSetting {
  name: string;
  on: boolean;
  added: boolean;
}

export interface Setup {
  connection: { server: string; account: Account } | null;
  pairing: Pairing | null;
  sites: SiteSetting[];
  alwaysRead: boolean;
}

export type TabView = PageReport & {
  id: number;
  title: string;
  switchedOff: boolean;
  /** Whether it shows a PDF, or its paper names one. */
  hasPdf: boolean;
  /** Its host, if Postil runs there only when asked. */
  unallowed: string | null;
};

export interface FoundPdf {
  url: string;
  paper: ScrapedPaper | null;
}

export interface PdfToSend {
  /** A blob's address, since a message cannot hold bytes. */
  contentUrl: string;
  name: string;
  paper: ScrapedPaper | null;
}

export type CardContent =
  | { kind: "lookup" | "problem"; text: string }
  | ({ kind: "notes"; tabId: number } & Intent)
  /** A `passive` card leaves the keyboard with the page. */
  | ({ kind: "cited"; text: string; passive: boolean } & Cited)
  | { kind: "saved"; paperId: string; isNew: boolean; passive: boolean }
  | { kind: "audience"; teamId: string | null }
  | { kind: "site"; host: string };

export type RemoteMethod = Exclude<keyof Client, "subscribe">;

/** Sent with runtime.sendMessage. Each is answered with a ViewReply. */
export interface ViewRequests {
  client: { args: { accountId: string; method: RemoteMethod; args: unknown[] }; result: unknown };
  setup: { args: null; result: Setup };
  beginPairing: { args: string; result: unknown };
  cancelPairing: { args: null; result: unknown };
  signOut: { args: null; result: unknown };
  switchSites: { args: { names: string[]; on: boolean }; result: unknown };
  /** With `start`, which follows a click on Postil, it reads pages beyond the known sites too. */
  readTab: { args: { tabId?: number; start?: boolean }; result: TabView };
  /** Takes a tab's id. */
  readInPostil: { args: number; result: unknown };
  /** Gives the file's id. */
  sendPdf: { args: PdfToSend; result: string };
  setAlwaysRead: { args: boolean; result: unknown };
  /** Takes a limit, since the whole library would make a heavy message. */
  recentlySaved: { args: number; result: Paper[] };
  resolvePaper: { args: ScrapedPaper; result: ResolvedPaper | null };
  reveal: { args: { tabId: number; noteId: string }; result: boolean | null };
  /** A listed paper's claim is whole. */
  mentionedPapers: { args: number; result: MentionedPaper[] };
  /** For papers that were saved under a working title. It answers at once. */
  fetchRecords: { args: string[]; result: unknown };
  /** A team's id, or null for private. */
  chooseAudience: { args: string | null; result: unknown };
  offerSite: { args: string; result: unknown };
  redeemTicket: { args: string; result: CardContent | null };
  resizeCard: { args: number; result: null };
  takeTyped: { args: null; result: string | null };
  closeCard: { args: null; result: null };
}

export interface Failure {
  message: string;
  status?: number;
  code?: string;
}

export type ViewReply = { result: unknown } | { failure: Failure };
