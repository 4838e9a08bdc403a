/** Reads a known site's page of many papers. */

import type { PageRegion } from "../anchor/page-text";
import { cleanUrl } from "../model/identifiers";
import type { ScrapedPaper } from "../model/scraped-paper";
import { abstractText, detailsIn, namesIn, textOf } from "./fields";
import { scrapedPaper } from "./scraped-paper";
import type { ListLayout, Site } from "./site";

export interface Listed {
  /** What the "Saved" label goes after: the title, or an abstract that has none. */
  label: PageRegion;
  row: PageRegion;
  /** The rest is put off, so that thousands of entries can be read a slice at a time. */
  read(): { paper: ScrapedPaper; abstract: PageRegion | null };
}

function listed(title: Element, layout: ListLayout, base: string): Listed {
  const row = (layout.row ? title.closest(layout.row) : title.parentElement) ?? title;
  function read(): ReturnType<Listed["read"]> {
    const parts = [row, layout.partner?.(row)];
    const all = (selector?: string) =>
      parts.flatMap((part) => (part && selector ? [...part.querySelectorAll(selector)] : []));
    const [abstract] = all(layout.abstract);
    const anchors = layout.links ? all(layout.links) : [title];
    const links = anchors.map((link) => cleanUrl(link.getAttribute("href"), base));
    // Scholar puts a PDF's link before the title's.
    const url = links[anchors.findIndex((link) => title.contains(link))] ?? links[0] ?? null;
    const { authors } = layout;
    const paper = scrapedPaper(
      {
        title: textOf(title),
        authors: typeof authors === "function" ? authors(row) : namesIn(all(authors)),
        abstract: abstractText(abstract),
        pdf_url: cleanUrl(all(layout.pdf)[0]?.getAttribute("href"), base),
        url,
        links,
      },
      { ...detailsIn(row, layout.details), list: base },
    );
    return { paper, abstract: abstract ?? all(layout.excerpt)[0] ?? null };
  }
  return { label: title, row, read };
}

export function readListPage(document: Document, address: URL, site: Site): Listed[] {
  return (site.lists ?? []).flatMap((layout) =>
    [...document.querySelectorAll(layout.title)]
      .filter((title) => title.textContent.trim())
      .map((title) => listed(title, layout, address.href)),
  );
}
