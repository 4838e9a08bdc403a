/** Says what a page is: one paper's, a list of many, or a web page of its own. */

import { identify, namesPaper } from "../model/identifiers";
import type { ScrapedPaper } from "../model/scraped-paper";
import { readAbstractsPage } from "./abstracts-page";
import { type Listed, readListPage } from "./list-page";
import { readMetadata } from "./metadata";
import { readPaperPage } from "./paper-page";
import { siteAt } from "./readers";
import { scrapedPaper } from "./scraped-paper";
import { readWebPage } from "./web-page";

export interface PageContents {
  /** Has no claim where only the address may name a paper. */
  paper: ScrapedPaper | null;
  abstract: Element | null;
  listed: Listed[];
}

/** A lab's report announces results too, but a list of abstracts has no author or references. */
const isOneWork = (document: Document) =>
  document.querySelector("meta[name=author], meta[property='og:type'][content=article]") ||
  [...document.querySelectorAll("h2, h3")].some(({ textContent }) =>
    /^[\W\d]*(?:references|bibliography|introduction|conclusions?)\W*$/i.test(textContent),
  );

export function readPage(document: Document, href: string): PageContents {
  const address = new URL(href);
  const site = siteAt(address);
  const metadata = readMetadata(document);
  const described = readPaperPage(document, address, site, metadata);
  if (described) return { ...described, listed: [] };

  const own = identify(href);
  const only = (paper: ScrapedPaper | null) => ({ paper, abstract: null, listed: [] });
  if (namesPaper(own) || !/html|^text/.test(document.contentType)) {
    return only(scrapedPaper({ url: href }));
  }
  const isPost = metadata.title || isOneWork(document);
  const listed = site
    ? readListPage(document, address, site)
    : isPost
      ? []
      : readAbstractsPage(document);
  // What stands at a paper's address without describing it is an error or a challenge.
  if (listed.length || !own || site?.paperPath?.test(address.pathname)) {
    return { ...only(null), listed };
  }
  return only(readWebPage(document, address, metadata));
}
