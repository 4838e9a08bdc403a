import { identify, namesPaper } from "../model/identifiers";
import type { PaperClaim } from "../model/mutations";
import type { PageDetails, ScrapedPaper } from "../model/scraped-paper";

/** What was read about a paper. An empty string is as good as nothing. */
export type Findings = Partial<
  Pick<PaperClaim, "title" | "authors" | "abstract" | "url" | "pdf_url">
> & { links?: (string | null)[] };

export function scrapedPaper(findings: Findings, details?: PageDetails): ScrapedPaper {
  const { url = null, pdf_url = null, authors = [], links = [] } = findings;
  const own = identify(url ?? "");
  const others = [...links, pdf_url].map((link) => identify(link ?? "")).filter(namesPaper);
  const identifiers = [...new Set(own ? [own, ...others] : others)];
  const described = { title: findings.title || null, authors, abstract: findings.abstract || null };
  return {
    probe: { identifiers, ...described },
    claim:
      described.title || described.abstract
        ? { ...described, venue: null, year: null, url, pdf_url, links: identifiers }
        : null,
    details,
  };
}
