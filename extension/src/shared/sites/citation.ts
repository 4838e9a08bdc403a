/** Works out where a paper was published from what was read off its page. This runs in the
 * background worker, which keeps it out of the script that loads on every paper site. */

import type { CslItem } from "../model/csl";
import type { PaperClaim } from "../model/mutations";
import type { PageDetails, ScrapedPaper } from "../model/scraped-paper";
import { yearIn } from "./fields";
import { ieeeCitation } from "./readers/ieee";
import { pmlrCitation } from "./readers/pmlr";
import { pubMedCitation } from "./readers/pubmed";
import { scholarCitation } from "./readers/scholar";
import type { CitationReader } from "./site";

const READERS: CitationReader[] = [ieeeCitation, pubMedCitation, scholarCitation, pmlrCitation];

/** Addresses that spell a venue and a year. */
const EDITIONS = [
  /^https?:\/\/[\w.]*\b(icml|neurips|iclr)\.cc\/(?:virtual|(?:paper_files\/)?paper|book)\/(\d{4})(?:\/|$)/,
  /^https?:\/\/openaccess\.thecvf\.com\/(?:content[_/])?(CVPR|ICCV|ECCV|WACV|ACCV)_?(\d{4})\b/,
];

/** Each type with the tags that give it away. The first that fits is taken. */
const TYPES = {
  thesis: ["citation_dissertation_institution"],
  report: ["citation_technical_report_institution"],
  "paper-conference": ["citation_conference_title", "citation_conference"],
  chapter: ["citation_inbook_title", "citation_book_title"],
  "article-journal": ["citation_journal_title", "prism.publicationname"],
  book: ["citation_isbn"],
};
const DATES = ["citation_publication_date", "citation_date", "citation_online_date", "dc.date"];
const PREPRINT_SERVER = /^(?:\w*rXiv|SSRN|Research Square|Preprints)\b/i;

function taggedCitation(details: PageDetails, links: string[]): CslItem {
  const tag = (...names: string[]) => names.map((name) => details[name]).find(Boolean);
  const has = (scheme: string) => links.some((link) => link.startsWith(scheme));
  const date = tag(...DATES, "prism.publicationdate", "datePublished");
  const issued = date ? { raw: date } : undefined;
  const event = tag(...TYPES["paper-conference"]);
  // Springer names both the conference and the book that holds its papers.
  let container = tag(...TYPES.chapter) ?? event ?? tag(...TYPES["article-journal"]);
  let type = Object.entries(TYPES).find(([, names]) => tag(...names))?.[0];
  if (container ? PREPRINT_SERVER.test(container) : !type && has("arxiv:")) {
    return { type: "article", publisher: container ?? "arXiv", issued };
  }
  // A journal that uses Dublin Core alone has no tag for its name but the site's.
  if (!type && has("doi:") && tag("dc.title") && tag("og:type") === "article") {
    type = "article-journal";
    container = tag("og:site_name");
  }
  const first = tag("citation_firstpage", "prism.startingpage");
  const last = tag("citation_lastpage", "prism.endingpage");
  const publisher = tag(...TYPES.thesis, ...TYPES.report, "citation_publisher", "dc.publisher");
  return {
    type,
    issued,
    "container-title": container,
    "container-title-short": tag("citation_journal_abbrev"),
    "event-title": event,
    volume: tag("citation_volume", "prism.volume"),
    issue: tag("citation_issue", "prism.number"),
    number: tag("citation_technical_report_number"),
    page: first && last && last !== first ? `${first}-${last}` : first,
    // Styles leave out a journal's publisher, and PubMed has the journal's short name there.
    publisher: type === "article-journal" ? undefined : publisher,
    ISBN: tag("citation_isbn"),
    ISSN: tag("citation_issn", "prism.issn"),
  };
}

function editionAt(...addresses: (string | null | undefined)[]): Partial<PaperClaim> {
  const found = addresses.flatMap((address) => EDITIONS.map((one) => one.exec(address ?? "")));
  const [, venue, year] = found.find(Boolean) ?? [];
  return venue ? { venue: venue.toUpperCase().replace("EUR", "eur"), year: Number(year) } : {};
}

function webPageClaim(claim: PaperClaim, details: PageDetails, site: string): PaperClaim {
  const dates = [
    details.datePublished,
    details["article:published_time"],
    details.date,
    details.time,
  ];
  const date = dates.find((one) => yearIn(one))?.replace(/(?<=\d)T.*/, "");
  const today = new Date();
  const title = claim.title?.replace(/\s+[|–—·-]\s+([^|–—·]+)$/, (end, name) =>
    name === site ? "" : end,
  );
  return {
    ...claim,
    title: title ?? null,
    venue: site,
    year: yearIn(date),
    csl: {
      type: "webpage",
      "container-title": site,
      accessed: { "date-parts": [[today.getFullYear(), today.getMonth() + 1, today.getDate()]] },
      ...(date && { issued: { raw: date } }),
      // An organisation's name has no family name to cite it by.
      ...(claim.authors.join() === site && { author: [{ literal: site }] }),
    },
  };
}

/** The page's claim, with its venue, its year and the rest of its citation. */
export function wholeClaim({ claim, details = {} }: ScrapedPaper): PaperClaim | null {
  if (!claim) return null;
  if (details.webSite) return webPageClaim(claim, details, details.webSite);
  const own = READERS.map((read) => read(details, claim)).find(Boolean);
  const tagged = Object.entries(taggedCitation(details, claim.links)).filter(([, value]) => value);
  // On a page of many papers, an arXiv link may be only a copy of a published one.
  const csl: CslItem = details.list
    ? { ...own?.csl }
    : { ...own?.csl, ...Object.fromEntries(tagged) };
  return {
    ...claim,
    venue: csl["container-title"] ?? claim.venue,
    year: yearIn(csl.issued?.raw) ?? claim.year,
    ...own,
    ...editionAt(claim.url, details.list),
    csl,
  };
}
