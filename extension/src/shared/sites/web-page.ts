/** Reads any page that is no paper's, such as a blog post or a lab's report. */

import { cleanUrl } from "../model/identifiers";
import type { ScrapedPaper } from "../model/scraped-paper";
import { namesIn, textOf } from "./fields";
import type { Metadata } from "./metadata";
import { scrapedPaper } from "./scraped-paper";

const LONGEST_TITLE = 500;
const AUTHORS = ["meta[name=author]", "meta[property='article:author']", "[rel=author]"];

export function readWebPage(document: Document, address: URL, metadata: Metadata): ScrapedPaper {
  const heading = textOf(document.querySelector("article h1") ?? document.querySelector("h1"));
  const { details = {} } = metadata;
  const site = details["og:site_name"];
  // The window's title often has the site's name in it. The tags may be left from another page of
  // the site, and the heading may be the site's, so these count only where they agree.
  const title =
    [metadata.title, details["og:title"]].find(
      (one) => one && (document.title.includes(one) || one === heading),
    ) ??
    (heading && heading !== site && document.title.startsWith(heading) ? heading : document.title);
  const named = AUTHORS.map((selector) =>
    namesIn(document.querySelectorAll(selector)).filter((name) => !/[/@]/.test(name)),
  );
  const paper = scrapedPaper(
    {
      title: (title || heading || metadata.title || address.host + address.pathname).slice(
        0,
        LONGEST_TITLE,
      ),
      authors: [metadata.otherAuthors, ...named].find((names) => names.length),
      abstract: metadata.description ?? details["og:description"],
      url: cleanUrl(address.href, address.href),
    },
    {
      ...details,
      webSite: site ?? address.host.replace(/^www\./, ""),
      time: document.querySelector<HTMLTimeElement>("article time, main time")?.dateTime,
    },
  );
  // Many pages share a title or a description, and a post may have its paper's.
  return { ...paper, probe: { identifiers: paper.probe.identifiers } };
}
