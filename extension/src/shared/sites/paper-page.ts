/** Reads a page that is about one paper. */

import { cleanUrl, identify, namesPaper } from "../model/identifiers";
import type { ScrapedPaper } from "../model/scraped-paper";
import { abstractText, afterAbstractHeading, detailsIn, namesIn, textOf } from "./fields";
import type { Metadata } from "./metadata";
import { scrapedPaper } from "./scraped-paper";
import type { PaperLayout, Site } from "./site";

const USUAL_ABSTRACT = "#abstract, #Abs1-content, .abstractSection, .abstract, [itemprop=abstract]";
const SHORTEST_ABSTRACT = 80;

function abstractElement(document: Document, { abstract }: PaperLayout): Element | null {
  const own =
    typeof abstract === "string" ? document.querySelector(abstract) : abstract?.(document);
  return own ?? document.querySelector(USUAL_ABSTRACT) ?? afterAbstractHeading(document);
}

function titleOn(document: Document, { title }: PaperLayout): string | undefined {
  return typeof title === "string" ? textOf(document.querySelector(title)) : title?.(document);
}

function authorsOn(document: Document, { authors }: PaperLayout, metadata: Metadata): string[] {
  if (metadata.authors.length) return metadata.authors;
  const shown =
    typeof authors === "string" ? namesIn(document.querySelectorAll(authors)) : authors?.(document);
  return shown?.length ? shown : metadata.otherAuthors;
}

/** A description stands in only where the page has no place for an abstract, and if it is whole. */
function wholeDescription({ description = "" }: Metadata): string {
  const isWhole = description.length >= SHORTEST_ABSTRACT && !/(?:…|\.\.\.)$/.test(description);
  return isWhole ? description : "";
}

/** A site that navigates without reloading may leave the last paper's tags in place. */
function contradicts(metadata: Metadata, own: string | null): boolean {
  if (!own || !/^(?:arxiv|openreview):/.test(own)) return false;
  const named = [...metadata.links, metadata.pdf ?? ""].map(identify);
  const scheme = own.slice(0, own.indexOf(":"));
  return !named.includes(own) && named.some((id) => id?.startsWith(scheme));
}

/** Null unless the page itself describes a paper: an address alone is not enough. */
export function readPaperPage(
  document: Document,
  address: URL,
  site: Site | undefined,
  tagged: Metadata,
): { paper: ScrapedPaper; abstract: Element | null } | null {
  const url = cleanUrl(address.href, address.href);
  const own = identify(address.href);
  const isPaperAddress = namesPaper(own) || site?.paperPath?.test(address.pathname);
  // The other pages of a known site, such as its blog, carry JSON-LD too.
  const isTagged = site
    ? document.querySelector("meta[name=citation_title]")
    : tagged.isScholarly || tagged.abstract || tagged.links.map(identify).some(namesPaper);
  if (!isPaperAddress && !isTagged) return null;

  const layout = site?.paper ?? {};
  const metadata: Metadata = contradicts(tagged, own)
    ? { authors: [], otherAuthors: [], links: [] }
    : tagged;
  const title = metadata.title ?? titleOn(document, layout);
  if (!title) return null;
  const abstract = abstractElement(document, layout);
  const authors = authorsOn(document, layout, metadata);
  // An error page has a heading too.
  if (!metadata.title && !authors.length && !abstract) return null;

  const elsewhere = [...(layout.links ? document.querySelectorAll(layout.links) : [])];
  const paper = scrapedPaper(
    {
      title,
      authors,
      abstract:
        metadata.abstract ??
        (abstract || layout.abstract ? abstractText(abstract) : wholeDescription(metadata)),
      url,
      pdf_url: cleanUrl(metadata.pdf, address.href),
      links: [
        ...metadata.links,
        elsewhere.find((link) => !abstract?.contains(link))?.getAttribute("href") ?? null,
      ],
    },
    { ...metadata.details, ...detailsIn(document.documentElement, layout.details) },
  );
  return { paper, abstract };
}
