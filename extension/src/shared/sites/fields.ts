/** Reads titles, names and abstracts out of elements. */

import { plainText } from "../anchor/page-text";
import type { PageDetails } from "../model/scraped-paper";

/** Labels, footnote marks and controls that sites put inside a title, a name or an abstract. */
const CLUTTER = ".descriptor, .ltx_note, .gs_ctc, .gs_ctu, a[onclick]:not([href])";
const HEADINGS = "h2, h3, h4, h5, h6";

export function textOf(element: Element | null | undefined): string {
  return element?.localName === "meta"
    ? (element.getAttribute("content") ?? "").trim()
    : plainText(element, CLUTTER);
}

export function abstractText(element: Element | null | undefined): string {
  return plainText(element, `${CLUTTER}, ${HEADINGS}`).replace(/^abstract\s*[:.—]\s*/i, "");
}

export function detailsIn(scope: Element, selectors: Record<string, string> = {}): PageDetails {
  const find = (selector: string) =>
    (selector.startsWith(":root") ? scope.ownerDocument : scope).querySelector(selector);
  return Object.fromEntries(
    Object.entries(selectors).map(([name, one]) => [name, textOf(find(one))]),
  );
}

export function yearIn(text = ""): number | null {
  return Number(text.match(/\b(?:1[6-9]|20)\d\d(?:\b|(?=\d{4}\b))/)?.[0]) || null;
}

export function splitNames(list: string): string[] {
  return list
    .split(/[,;⋅·&\u2002\u2003](?!\s*(?:[JS]r|I{2,3})\b)|\sand\s|^and\s/)
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

export function namesIn(elements: Iterable<Element>): string[] {
  // Some pages print the list twice, short and in full.
  return [...new Set([...elements].flatMap((element) => splitNames(textOf(element))))];
}

/** The first element with any text after a heading that reads "Abstract". */
export function afterAbstractHeading(document: Document): Element | null {
  const headings = [...document.querySelectorAll(HEADINGS)];
  const heading = headings.find(({ textContent }) => /^\s*abstract\W*$/i.test(textContent));
  let next = heading?.nextElementSibling ?? null;
  while (next && !next.textContent.trim()) next = next.nextElementSibling;
  return next;
}
