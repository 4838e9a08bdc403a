import { identify, namesPaper } from "../model/identifiers";
import type { PaperClaim } from "../model/mutations";
import type { ScrapedPaper } from "../model/scraped-paper";
import type { Site } from "./site";

/** What was read about a paper. An empty string is as good as nothing. */
export type Findings = Partial<Omit<PaperClaim, "links">> & { links?: (string | null)[] };

export function scrapedPaper(findings: Findings): ScrapedPaper {
  const { url = null, pdf_url = null, authors = [], links = [] } = findings;
  const own = identify(url ?? "");
  const others = [...links, pdf_url].map((link) => identify(link ?? "")).filter(namesPaper);
  const identifiers = [...new Set(own ? [own, ...others] : others)];
  const described = { title: findings.title || null, authors, abstract: findings.abstract || null };
  const { venue = null, year = null } = findings;
  return {
    probe: { identifiers, ...described },
    claim:
      described.title || described.abstract
        ? { ...described, venue, year, url, pdf_url, links: identifiers }
        : null,
  };
}

export function editionAt(site: Site | undefined, url: string | null): Findings {
  const [, venue, year] = site?.edition?.exec(url ?? "") ?? [];
  return venue ? { venue: venue.toUpperCase().replace("EUR", "eur"), year: Number(year) } : {};
}
