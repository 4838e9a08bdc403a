/** Reads the page's papers, and asks what the account has on each. */

import type { PageRegion } from "../../shared/anchor/page-text";
import { identify, namesPaper } from "../../shared/model/identifiers";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import { type PageContents, readPage } from "../../shared/sites/read-page";
import { scrapedPaper } from "../../shared/sites/scraped-paper";
import type { SavedState } from "../platform/page-messages";
import { callWorker } from "./rpc";
import { mapInSlices } from "./time-slices";

const PROBES_PER_MESSAGE = 1000;

/** One paper on the page. */
export interface PagePaper {
  paper: ScrapedPaper;
  /** Equal for equal probes. */
  key: string;
  abstract: PageRegion | null;
  /** Its place among many. Null for the paper that the whole page is about. */
  entry: { label: PageRegion; row: PageRegion } | null;
}

/** The first paper that was read at the latest address. */
let firstAtAddress: { identifier: string | null; paper: ScrapedPaper } | undefined;

/** After a navigation without a reload, the last paper may still be on show. Its title must not
 * be saved under the next one's identifier. */
function withoutStalePaper(contents: PageContents): PageContents {
  const { paper } = contents;
  const identifier = identify(location.href);
  if (!paper?.claim || paper.details?.webSite || identifier === firstAtAddress?.identifier)
    return contents;
  const { title, pdf_url } = paper.claim;
  if (
    !firstAtAddress ||
    title !== firstAtAddress.paper.claim?.title ||
    identify(pdf_url ?? "") === identifier
  ) {
    firstAtAddress = { identifier, paper };
    return contents;
  }
  // Another tab of the same paper may have an address of its own, but not an identifier.
  return namesPaper(identifier)
    ? { paper: scrapedPaper({ url: location.href }), abstract: null, listed: [] }
    : { ...contents, paper: firstAtAddress.paper };
}

export async function readPagePapers(): Promise<PagePaper[]> {
  if (!document.body) return [];
  const { paper, abstract, listed } = withoutStalePaper(readPage(document, location.href));
  const keyed = (pagePaper: Omit<PagePaper, "key">) => ({
    ...pagePaper,
    key: JSON.stringify(pagePaper.paper.probe),
  });
  if (paper) return [keyed({ paper, abstract, entry: null })];
  return mapInSlices(listed, (entry) => keyed({ ...entry.read(), entry }));
}

export type SavedStates = Map<string, SavedState | null>;

/** Asks only about the papers that are not `known`. Null while Postil is off for this site. */
export async function savedStatesOf(
  papers: PagePaper[],
  known: SavedStates | null,
): Promise<SavedStates | null> {
  const savedStates: SavedStates = new Map(papers.map(({ key }) => [key, known?.get(key) ?? null]));
  const unknown = papers.filter(({ key }) => !known?.has(key));
  for (let start = 0; start < unknown.length; start += PROBES_PER_MESSAGE) {
    const batch = unknown.slice(start, start + PROBES_PER_MESSAGE);
    const answers = await callWorker("page.saved_states", {
      probes: batch.map(({ paper }) => paper.probe),
    });
    if (!answers) return null;
    for (const [index, { key }] of batch.entries()) savedStates.set(key, answers[index] ?? null);
  }
  return savedStates;
}
