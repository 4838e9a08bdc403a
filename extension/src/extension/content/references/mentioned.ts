import { plainText } from "../../../shared/anchor/page-text";
import { describeEntry, withoutLabel } from "../../../shared/citations";
import { cleanUrl, identify, namesPaper } from "../../../shared/model/identifiers";
import { type PageReference, readReferences } from "../../../shared/sites/reference-list";
import type { MentionedPaper } from "../../platform/page-messages";
import type { PagePaper } from "../page-papers";

const LONGEST_LINK_TEXT = 300;

export function asMentioned(reference: PageReference): MentionedPaper {
  const text = withoutLabel(reference.text);
  const written =
    text.match(/\barXiv:\s?[\w./-]+\d|\b10\.\d{4,9}\/\S+\w|https?:\/\/\S+[\w/]/gi) ?? [];
  const links = [...new Set([...reference.links, ...written])];
  const unwritten = links.filter((link) => namesPaper(identify(link)) && !text.includes(link));
  const number = /^[[(]?(\d+)[\]).]?(?:\s|$)/.exec(reference.label ?? reference.text)?.[1];
  const query = [text, ...unwritten].join(" ");
  return { text, number, query, links, described: describeEntry(text) };
}

/** A list's entries, or else the page's references and then its other links to papers. */
export function mentionedPapers(papers: PagePaper[]): MentionedPaper[] {
  if (papers[0]?.entry) {
    return papers.map(({ paper }) => ({ text: "", query: "", links: [], listed: paper }));
  }
  const mentioned = readReferences(document).map(asMentioned);
  const own = papers[0]?.paper.probe.identifiers ?? [];
  // A figure's or a review's DOI may be the article's with a number after it.
  const isOwnPart = (identifier: string) => own.some((one) => identifier.startsWith(`${one}.`));
  const seen = new Set([
    identify(location.href),
    ...own,
    ...mentioned.flatMap(({ links }) => links.map(identify)),
  ]);
  for (const anchor of document.querySelectorAll("a[href]")) {
    const link = cleanUrl(anchor.getAttribute("href"), document.baseURI);
    const identifier = link && identify(link);
    if (!link || !namesPaper(identifier) || seen.has(identifier) || isOwnPart(identifier)) continue;
    seen.add(identifier);
    const text = plainText(anchor).slice(0, LONGEST_LINK_TEXT) || identifier;
    mentioned.push({ text, query: link, links: [link] });
  }
  return mentioned;
}
