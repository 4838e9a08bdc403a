import { identifyLink } from "./links";
import type { PaperClaim } from "./mutations";
import type { Paper } from "./rows";

const FAMILY_THEN_GIVEN = /^([^,]+),\s*(?!(?:Jr|Sr|II+|IV)\b)([^,\s][^,]*)$/;

/** Pages often write "Quill, Ada", which reads as two people in a list of names. */
const givenFirst = (name: string): string => name.replace(FAMILY_THEN_GIVEN, "$2 $1");

/** How a paper looks until the server has seen it. */
export function provisionalPaper(id: string, claim: PaperClaim): Paper {
  const { title, authors, abstract, venue, year, url, pdf_url, links } = claim;
  const identifiers = [url, pdf_url, ...links].flatMap(
    (link) => (link && identifyLink(link)) || [],
  );
  return {
    ...{ id, title, abstract, venue, year, url, pdf_url },
    authors: authors.map(givenFirst),
    identifiers: [...new Set(identifiers)],
    appearances: [],
    catalogue: false,
    sample: false,
    // A web page is known by its address alone, offline too.
    ...(claim.csl?.type === "webpage" && { csl: { type: "webpage" } }),
  };
}

export function claimOf(paper: Paper): PaperClaim {
  const { title, authors, abstract, venue, year, url, pdf_url, identifiers, csl } = paper;
  return { title, authors, abstract, venue, year, url, pdf_url, links: identifiers, csl };
}
