import { identify } from "../sites/identifiers";
import type { PaperClaim } from "./mutations";
import type { Paper } from "./rows";

/** How a paper looks until the server has seen it. */
export function provisionalPaper(id: string, claim: PaperClaim): Paper {
  const { title, authors, abstract, venue, year, url, pdf_url, links } = claim;
  const identifiers = [url, pdf_url, ...links].flatMap((link) => (link && identify(link)) || []);
  return {
    ...{ id, title, authors, abstract, venue, year, url, pdf_url },
    identifiers: [...new Set(identifiers)],
    appearances: [],
    catalogue: false,
    sample: false,
  };
}

export function claimOf(paper: Paper): PaperClaim {
  const { title, authors, abstract, venue, year, url, pdf_url, identifiers } = paper;
  return { title, authors, abstract, venue, year, url, pdf_url, links: identifiers };
}
