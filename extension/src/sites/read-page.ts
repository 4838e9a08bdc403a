/** Says what a page is: one paper, many, or none. */

import type { PagePaper } from "../content/messages";
import { readAbstractsPage } from "./abstracts-page";
import { pagePaper } from "./claims";
import { identify, namesPaper } from "./identifiers";
import { type Listed, readListPage } from "./list-page";
import { readPaperPage } from "./paper-page";
import { siteAt } from "./readers";

export interface Reading {
  /** Has no claim where only the address may name a paper. */
  paper: PagePaper | null;
  abstract: Element | null;
  listed: Listed[];
}

export function readPage(document: Document, href: string): Reading {
  const address = new URL(href);
  const site = siteAt(address);
  const described = readPaperPage(document, address, site);
  if (described) return { ...described, listed: [] };

  const own = identify(href);
  const byAddress = { paper: pagePaper({ url: href }), abstract: null, listed: [] };
  if (namesPaper(own)) return byAddress;
  const listed = site ? readListPage(document, address, site) : readAbstractsPage(document);
  return own && !site && !listed.length ? byAddress : { paper: null, abstract: null, listed };
}
