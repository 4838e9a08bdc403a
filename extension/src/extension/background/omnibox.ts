/** Type the keyword and a few words in the address bar, and get papers as suggestions. */

import type { Paper } from "../../shared/model/rows";
import { webUrl } from "../../shared/ui/base/format";
import { paperLabel, venueLabel } from "../../shared/ui/paper/label";
import { type Found, searchPapers } from "../platform/search";
import { isFirefox } from "../platform/side-panel";
import { paperPage, searchPage } from "../platform/web-app";
import { searchInRounds } from "./omnibox-rounds";
import { currentSession } from "./session";

const SUGGESTIONS = 6;

/** Chromium reads a description as XML, and Firefox as plain text. */
function describe(main: string, aside: string): string {
  if (isFirefox) return aside ? `${main} — ${aside}` : main;
  const escaped = (text: string) =>
    text.replace(/\p{Cc}/gu, " ").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `${escaped(main)} <dim>${escaped(aside)}</dim>`;
}

function suggestion(server: string, paper: Paper): chrome.omnibox.SuggestResult {
  const [first, second] = paper.authors;
  const aside = [second ? `${first} et al.` : first, venueLabel(paper)].filter(Boolean).join(", ");
  return { content: paperPage(server, paper.id), description: describe(paperLabel(paper), aside) };
}

interface Offer {
  /** The first row, which stands for the typed words. */
  hint: string;
  papers?: chrome.omnibox.SuggestResult[];
}

const SEARCH_HINT = describe("Search Postil", "Enter shows every result");

function hintFor({ corrected, weak }: Found): string {
  if (corrected) return describe(`Showing results for ${corrected}`, "Enter offers what you typed");
  return weak ? describe("Nothing really fits", "Enter offers arXiv and Crossref") : SEARCH_HINT;
}

async function* offersFor(text: string): AsyncGenerator<Offer> {
  const session = await currentSession();
  if (!session) {
    return yield { hint: describe("Postil is not connected", "Press Enter to connect it") };
  }
  const { server, store } = session;
  if (!text.trim() || text.startsWith(server)) return yield { hint: describe("Search Postil", "") };
  const find = (semantic: boolean) => searchPapers(store, text, SUGGESTIONS, semantic);
  try {
    for await (const found of searchInRounds(find, isFirefox)) {
      const { hits, limited } = found;
      const signedOut = store.status().connection === "signed_out";
      const problem = signedOut ? "Postil was signed out" : "Your Postil server is not answering";
      yield {
        hint:
          limited === "device"
            ? describe(problem, "Showing the papers on this device")
            : hintFor(found),
        papers: hits.map((paper) => suggestion(server, paper)),
      };
    }
  } catch {
    // The server refused the query. Enter leads to the page that says why.
    yield { hint: SEARCH_HINT };
  }
}

let latest = 0;

async function suggestFor(text: string, suggest: (all: chrome.omnibox.SuggestResult[]) => void) {
  const turn = ++latest;
  for await (const { hint, papers = [] } of offersFor(text)) {
    if (turn !== latest) return;
    // Chromium draws a new hint only when suggestions follow it.
    await chrome.omnibox.setDefaultSuggestion({ description: hint });
    suggest(papers);
  }
}

async function open(text: string, where: string): Promise<void> {
  const session = await currentSession();
  if (!session) return chrome.runtime.openOptionsPage();
  const { server, store } = session;
  const prefix = paperPage(server, "");
  let url = searchPage(server, text);
  if (text.startsWith(prefix)) {
    const held = await store.query("holding", text.slice(prefix.length));
    // The web app cannot be counted on while its server is away. The publisher's page can.
    url = (store.status().connection !== "online" && webUrl(held?.paper.url)) || text;
  }
  if (where === "currentTab") await chrome.tabs.update({ url });
  else await chrome.tabs.create({ url, active: where === "newForegroundTab" });
}

export function listenToOmnibox(): void {
  chrome.omnibox.onInputChanged.addListener((text, suggest) => void suggestFor(text, suggest));
  chrome.omnibox.onInputEntered.addListener((text, where) => void open(text, where));
}
