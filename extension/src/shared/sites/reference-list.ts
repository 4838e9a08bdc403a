/** Reads a page's own reference list. */

import { type PageRegion, plainText } from "../anchor/page-text";
import { type ReferenceEntry, withoutLabel } from "../citations";
import { cleanUrl } from "../model/identifiers";

export interface PageReference extends ReferenceEntry {
  /** Where it leads off the page. */
  links: string[];
  region: PageRegion;
}

/** LaTeXML (arXiv), Springer Nature, ACM, eLife, Pandoc, Wikipedia, Distill, PubMed and ARIA. */
const KNOWN_ENTRIES = `.ltx_bibitem, .c-article-references__item, .references__item,
  .reference-list__item, .csl-entry, ol.references > li, d-citation-list li, .ref-list li,
  [role=doc-biblioentry], [role=doc-bibliography] :is(li, [role=listitem])`;
const LABEL = ".ltx_tag_bibitem, .label, .reference-list__ordinal_number, .csl-left-margin";
/** Links back to the text, and on to search engines. */
const CLUTTER = `.ltx_bib_cited, .c-article-references__links, .references__suffix,
  .reference__abstracts, .mw-cite-backlink, [role=doc-backlink], .footnote-backref`;
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const TITLE =
  /^[\W\d]*(?:references?(?: cited| list| and notes)?|bibliography|(?:works|literature) cited|sources|citations|références|literatur(?:verzeichnis)?|referencias|参考文献)\W*$/i;
const FOOTNOTES = ":is(.footnotes, [role=doc-endnotes]) li";
const OUTWARD = "a[href]:not([href^='#'])";
const BLOCKS = "li, p, dd, tr, div:not(:has(li, p, dd, tr, div, h2, h3, h4))";
const LABELLED = /^\s*\[\w{1,12}\]/;
const YEAR = /\b(?:1[6-9]|20)\d\d/;
const LONGEST_ENTRY = 2000;

const outermost = (elements: Element[]) =>
  elements.filter((element, at) => !elements.slice(0, at).some((one) => one.contains(element)));

/** The blocks from a heading to the next of its rank. */
function blocksUnder(heading: Element): Element[] {
  const rank = Number(heading.localName[1]) || 6;
  const ending = HEADINGS.split(",").slice(0, rank).join();
  let start = heading;
  // A heading may have a wrapper, with a link to edit or to fold the section.
  while (start.parentElement && plainText(start.parentElement).length < 60) {
    start = start.parentElement;
  }
  const blocks: Element[] = [];
  for (let next = start.nextElementSibling; next; next = next.nextElementSibling) {
    if (next.matches(`${ending}, footer, nav`) || next.querySelector(ending)) break;
    blocks.push(...(next.matches(BLOCKS) ? [next] : next.querySelectorAll(BLOCKS)));
  }
  return blocks;
}

function entryElements(document: Document): Element[] {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const titled = () =>
    all(`${HEADINGS}, summary, p:has(> b, > strong)`).filter((one) => TITLE.test(one.textContent));
  const ways = [
    () => all(KNOWN_ENTRIES),
    () => titled().flatMap(blocksUnder),
    // Most footnotes are remarks.
    () => all(FOOTNOTES).filter((one) => YEAR.test(one.textContent) || one.querySelector(OUTWARD)),
    () =>
      all("p, li").filter((one) => LABELLED.test(one.textContent) && YEAR.test(one.textContent)),
  ];
  for (const way of ways) {
    const found = way();
    if (found.length) return outermost(found);
  }
  return [];
}

/** One paragraph may hold the whole list, with a line break after each entry. */
function linesOf(element: Element): PageRegion[] {
  const breaks = [...element.querySelectorAll("br")];
  if (!breaks.length || element.localName === "li") return [element];
  const lines: Range[] = [];
  for (const [at, next] of [...breaks, null].entries()) {
    const line = element.ownerDocument.createRange();
    line.selectNodeContents(element);
    if (at) line.setStartAfter(breaks[at - 1] as Element);
    if (next) line.setEndBefore(next);
    if (plainText(line)) lines.push(line);
  }
  const isWhole = (line: Range) => LABELLED.test(plainText(line)) || YEAR.test(plainText(line));
  return lines.every(isWhole) ? lines : [element];
}

/** What the page prints before the entry, or what the browser numbers it. */
function labelOf(element: Element): string | null {
  const { parentElement: list, previousElementSibling: before } = element;
  const printed = element.localName === "dd" ? before : element.querySelector(LABEL);
  const label = plainText(printed) || element.getAttribute("data-counter");
  if (label || list?.localName !== "ol" || LABELLED.test(element.textContent)) return label || null;
  let number = Number(list.getAttribute("start") ?? 1) - 1;
  for (const item of list.children) {
    number = Number(item.getAttribute("value") ?? number + 1);
    if (item === element) break;
  }
  return list.hasAttribute("reversed") ? null : String(number);
}

export function touches(region: PageRegion, node: Node): boolean {
  return "startContainer" in region ? region.intersectsNode(node) : region.contains(node);
}

/** eLife prints the title first, and nothing between the parts. They are put in the usual order. */
function textOf(element: Element, region: PageRegion): string {
  const title = plainText(element.querySelector(".reference__title"));
  const authors = [...element.querySelectorAll(".reference__author")].map((one) => plainText(one));
  if (!title || !authors.length) return plainText(region, `${LABEL}, ${CLUTTER}`);
  const [year, origin, doi] = [".reference__authors_list_suffix", ".reference__origin", ".doi"].map(
    (part) => plainText(element.querySelector(part)),
  );
  return `${authors.join(", ")} ${year}. ${title.replace(/(?<![.?!])$/, ".")} ${origin} ${doi}`.trim();
}

export function readReferences(document: Document): PageReference[] {
  return entryElements(document).flatMap((element) =>
    linesOf(element).flatMap((region) => {
      const text = textOf(element, region).slice(0, LONGEST_ENTRY);
      const links = [...element.querySelectorAll(OUTWARD)]
        .filter((link) => touches(region, link))
        .flatMap((link) => cleanUrl(link.getAttribute("href"), document.baseURI) ?? []);
      return withoutLabel(text) ? { text, label: labelOf(element), links, region } : [];
    }),
  );
}
