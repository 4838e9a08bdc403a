/** A held paper takes what it lacks from its own page, or from arXiv or Crossref. */

import { provisionalPaper } from "../../shared/model/claims";
import type { PaperClaim } from "../../shared/model/mutations";
import type { Paper } from "../../shared/model/rows";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import { wholeClaim } from "../../shared/sites/citation";
import type { Store } from "../../shared/store";

const PREPRINT_SERVER = /rxiv|^corr$|ssrn|preprint/i;

/** A page reports many times in one visit, and the server may find that it adds nothing. */
const offered = new WeakMap<Store, Set<string>>();

const isPublished = (venue: string | null) => !!venue && !PREPRINT_SERVER.test(venue);

function lacksSomethingOf(edited: Paper, claim: PaperClaim): boolean {
  const paper = { ...edited, ...edited.original };
  return (
    (!paper.title && !!claim.title) ||
    (!paper.abstract && !!claim.abstract) ||
    (paper.authors.length === 0 && claim.authors.length > 0) ||
    (!isPublished(paper.venue) && isPublished(claim.venue))
  );
}

export async function fillIn(store: Store, found: ScrapedPaper | null): Promise<void> {
  const claim = found && wholeClaim(found);
  if (!claim) return;
  const { identifiers, title, authors, abstract } = provisionalPaper("", claim);
  const isWebPage = !!found.details?.webSite;
  const probe = isWebPage ? found.probe : { identifiers, title, authors, abstract };
  const [holding] = await store.query("recognise", [probe]);
  // A paper whose address shows only a sign-in form must not turn into that web page.
  if (isWebPage && holding?.paper.title) return;
  if (!holding || !lacksSomethingOf(holding.paper, claim)) return;
  const done = offered.get(store) ?? new Set<string>();
  const key = JSON.stringify([holding.paper.id, claim]);
  if (done.has(key)) return;
  offered.set(store, done.add(key));
  await store.mutate([{ name: "paper.fill", args: { paper_id: holding.paper.id, claim } }]);
}

/** Has the server ask about each paper's arXiv id or DOI, in turn, since those services take
 * seconds. A paper that gets no answer keeps its working title until its page is visited. */
export async function fetchRecords(store: Store, paperIds: string[]): Promise<void> {
  for (const id of paperIds) {
    const paper = (await store.query("holding", id))?.paper;
    const text = paper?.identifiers.find((one) => /^(?:arxiv|doi):/.test(one));
    if (!paper || !text || paper.authors.length) continue;
    const found = await store
      .request<{ claims: PaperClaim[] }>("POST", "/sources/find", { text })
      .catch(() => null);
    const [claim] = found?.claims ?? [];
    // The save may have been undone meanwhile.
    if (claim && (await store.query("holding", id))) {
      await store.mutate([{ name: "paper.fill", args: { paper_id: paper.id, claim } }]);
    }
  }
}
