/** Says which entries of a page's reference list a piece of its text cites. */

import { isText, plainText, rangeOf, readText, spanOf } from "../anchor/page-text";
import { findCitations, ReferenceList } from "../citations";
import { decoded, identify } from "../model/identifiers";
import { type PageReference, touches } from "./reference-list";

const PARAGRAPH = "p, li, dd, td, figcaption, blockquote, pre, div, body";
/** With more words than these beside its citations, a selection is a title or a passage. */
const MOST_OTHER_WORDS = 3;

/** Where on this page a link leads. arXiv writes such links in full, with a version. */
function targetOf(link: HTMLAnchorElement): Element | null {
  const { ownerDocument: document, hash, href } = link;
  if (!hash || identify(href) !== identify(document.URL)) return null;
  const id = decoded(hash.slice(1));
  return document.getElementById(id) ?? document.getElementsByName(id)[0] ?? null;
}

export function referenceOfLink(
  link: HTMLAnchorElement,
  references: PageReference[],
): PageReference | undefined {
  const target = targetOf(link);
  if (!target) return undefined;
  // The anchor may be in the entry's label, or stand empty before the entry.
  const next = target.closest("dt") ?? (target.textContent ? null : target);
  return [target, next?.nextElementSibling]
    .map((node) => references.find(({ region }) => node && touches(region, node)))
    .find((found) => found && !touches(found.region, link));
}

/** Null if the range is no citation, and empty if the list has no sure entry for it. */
export function referencesCitedIn(
  range: Range,
  references: PageReference[],
): PageReference[] | null {
  const common = range.commonAncestorContainer;
  const holder = (isText(common) ? common.parentElement : common) as Element;
  const paragraph = holder.closest?.(PARAGRAPH);
  const page = paragraph && readText(paragraph);
  const selected = page && spanOf(page, range);
  if (!selected || references.some(({ region }) => touches(region, common) && "id" in region)) {
    return null;
  }
  const list = new ReferenceList(references);
  const within = <Found extends Element>(selector: string, part: Range) =>
    [...paragraph.querySelectorAll<Found>(selector)].filter((one) => overlaps(part, one));
  const linksIn = (part: Range) => within<HTMLAnchorElement>("a[href*='#']", part).filter(targetOf);

  const found: { start: number; end: number; entries: number[] }[] = [];
  for (const citation of findCitations(page.text)) {
    const resolved = list.resolve(citation);
    const { start, end } = resolved ?? citation;
    // Otherwise "Harbour Challenge 2020" is as likely a title.
    if (!resolved && "year" in citation && !/[,([.]/.test(page.text.slice(start, end))) continue;
    const last = found.at(-1);
    if (last?.start !== start) found.push({ start, end, entries: [] });
    if (resolved) found.at(-1)?.entries.push(resolved.entry);
  }
  for (const marker of within("sup, a[href*='#']", range)) {
    const own = marker.ownerDocument.createRange();
    own.selectNodeContents(marker);
    const span = spanOf(page, own);
    if (!span || found.some(({ start, end }) => start < span.end && end > span.start)) continue;
    const entries = marker.localName === "sup" ? list.entriesOfNumbers(plainText(marker)) : [];
    if (entries.length || linksIn(own).some((link) => referenceOfLink(link, references))) {
      found.push({ ...span, entries });
    }
  }
  const words = page.text.slice(selected.start, selected.end);
  if (!found.length && /^\s*\(.*\)\s*$/.test(words)) {
    const entries = list.entriesOfNumbers(words);
    if (entries.length) found.push({ ...selected, entries });
  }

  const chosen = found.filter(({ start, end }) => start < selected.end && end > selected.start);
  const rest = words.replace(/\S/g, (letter, at) =>
    chosen.some(({ start, end }) => start <= selected.start + at && selected.start + at < end)
      ? " "
      : letter,
  );
  if (!chosen.length || (rest.match(/\p{L}{2,}/gu)?.length ?? 0) > MOST_OTHER_WORDS) return null;
  const cited = chosen.flatMap((citation) => {
    const byText = citation.entries.map((entry) => references[entry]);
    const own = rangeOf(page, citation);
    const byLink = (own ? linksIn(own) : []).map((link) => referenceOfLink(link, references));
    // A link is believed over the text, as "[2]" may be a footnote. "7–9" has no link for 8.
    return byLink.every((one) => byText.includes(one)) ? byText : byLink;
  });
  return [...new Set(cited)].flatMap((one) => one ?? []);
}

/** Unlike `intersectsNode`, this is false for a range that ends where the element's text starts. */
function overlaps(range: Range, element: Element): boolean {
  return readText(range).pieces.some(({ node }) => element.contains(node));
}
