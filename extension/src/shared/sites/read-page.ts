/** Says what a page is: one paper, many, or none. */

import { identify, namesPaper } from "../model/identifiers";
import type { ScrapedPaper } from "../model/scraped-paper";
import { readAbstractsPage } from "./abstracts-page";
import { type Listed, readListPage } from "./list-page";
import { readPaperPage } from "./paper-page";
import { siteAt } from "./readers";
import { scrapedPaper } from "./scraped-paper";

export interface PageContents {
  /** Has no claim where only the address may name a paper. */
  paper: ScrapedPaper | null;
  abstract: Element | null;
  listed: Listed[];
}

export function readPage(document: Document, href: string): PageContents {
  const address = new URL(href);
  const site = siteAt(address);
  const described = readPaperPage(document, address, site);
  if (described) return { ...described, listed: [] };

  const own = identify(href);
  const byAddress = { paper: scrapedPaper({ url: href }), abstract: null, listed: [] };
  if (namesPaper(own)) return byAddress;
  const listed = site ? readListPage(document, address, site) : readAbstractsPage(document);
  return own && !site && !listed.length ? byAddress : { paper: null, abstract: null, listed };
}
