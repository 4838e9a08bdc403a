/** What the content script and the background worker say to each other.
 *
 * The content script shares a process with the host page, so nothing here gives it note text,
 * a list's or a person's name, or a token. It may send no other message. */

import type { EntryDescription } from "../../shared/citations";
import type { PaperProbe } from "../../shared/model/client";
import type { Colour, NoteSource, Quote, ReadingStatus } from "../../shared/model/rows";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";

export interface PageHighlight {
  /** The note's id. */
  id: string;
  quote: Quote;
  colour: Colour;
  /** A CSS colour to use instead, such as the author's. */
  ink?: string;
  /** False for a teammate's. */
  mine: boolean;
}

/** What the account has on a paper that it holds. */
export interface SavedState {
  status: ReadingStatus | null;
  notes: number;
  highlights: PageHighlight[];
}

export interface PageReport {
  url: string;
  /** The paper that the page is about or, among many, the one last highlighted or clicked. */
  paper: ScrapedPaper | null;
  /** How many papers the page lists. */
  listed: number;
  /** Ids of that paper's highlights that are painted, in reading order. */
  painted: string[];
  /** Ids of those that are not on this page. */
  missing: string[];
}

/** An entry of the page's reference list, a link to a paper, or a row of a list of papers. */
export interface MentionedPaper {
  /** As the page has it. */
  text: string;
  /** Its number in the page's reference list. */
  number?: string;
  /** What to ask the server's lookup. */
  query: string;
  links: string[];
  described?: EntryDescription | null;
  /** A row says enough of its paper to need no lookup. */
  listed?: ScrapedPaper;
}

/** What a citation stands for. It has no works if the page's list has no sure entry. */
export interface Cited {
  works: MentionedPaper[];
  hasList: boolean;
}

/** A card to "read" or to "file" a saved paper takes the keyboard. One to "write" in leaves that
 * to its editor. A "notice" does not take it, nor does a "hover" card, which follows the pointer. */
export type FrameMode = "read" | "file" | "write" | "notice" | "hover";

/** A page of the extension to show in a frame, or null if there is none. */
export interface Editor {
  frame: string | null;
}

/** Sent with runtime.sendMessage. Each is answered with a Reply. */
export interface PageRequests {
  /** Null while Postil is switched off for this site, or not connected to a server. */
  "page.saved_states": { args: { probes: PaperProbe[] }; result: (SavedState | null)[] | null };
  /** Sent whenever the report changes. */
  "page.report": { args: PageReport; result: null };
  "page.save": { args: { paper: ScrapedPaper }; result: Editor };
  /** Makes a note without text, and with `write` opens its editor. It is private unless `shared`. */
  "page.highlight": {
    args: {
      paper: ScrapedPaper;
      quote: Quote;
      source?: NoteSource;
      colour: Colour;
      shared: boolean;
      write: boolean;
    };
    result: Editor;
  };
  /** Lets the user choose who sees this page's new highlights. */
  "page.audience": { args: { shared: boolean }; result: Editor };
  /** Does what the shortcut does. */
  "page.look_up": { args: null; result: null };
  "page.cite": { args: Cited; result: Editor };
  /** Shows the paper's notes, at the given one. */
  "page.open": { args: { paper: ScrapedPaper; note: string | null }; result: Editor };
}

/** Sent to a tab's top frame with tabs.sendMessage. Each is answered with its bare result. */
export interface PageCommands {
  /** Waits until any change to the page has been read. */
  "tab.describe": { args: null; result: PageReport };
  /** The library or the site's switch changed. A hidden tab waits until it is shown. */
  "tab.refresh": { args: null; result: null };
  /** Scrolls to a highlight and emphasises it. False if it is not on this page. */
  "tab.reveal": { args: { note: string }; result: boolean };
  /** The selection as readable text, with formulas as TeX. */
  "tab.selection": { args: null; result: Quote | null };
  /** Null unless the selection is a citation. */
  "tab.cited": { args: null; result: Cited | null };
  "tab.mentioned": { args: null; result: MentionedPaper[] };
  "tab.audience": { args: { shared: boolean }; result: null };
  /** Does what the toolbar does, for a shortcut or menu. False if there is nothing to highlight. */
  "tab.highlight": { args: { write: boolean }; result: boolean };
  /** Shows a page of the extension, 440 px wide, beside the selection. It replaces any other. */
  "tab.open_frame": { args: { url: string; mode: FrameMode }; result: null };
  /** Keeps keys from the page until an editor takes them. False if the page can hold no editor. */
  "tab.hold_keys": { args: null; result: boolean };
  "tab.take_typed": { args: null; result: string | null };
  "tab.resize_frame": { args: { height: number }; result: null };
  "tab.close_frame": { args: null; result: null };
  /** Shows a sentence for a few seconds. The host page may be able to find its words. */
  "tab.toast": { args: { text: string }; result: null };
}

type Message<Table extends { [Type in keyof Table]: { args: unknown } }> = {
  [Type in keyof Table]: { type: Type; args: Table[Type]["args"] };
}[keyof Table];

export type PageRequest = Message<PageRequests>;
export type PageCommand = Message<PageCommands>;

/** An error is a sentence fit to show, which says what to do. */
export type Reply<Result> = { result: Result } | { error: string };
