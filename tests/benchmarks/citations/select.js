// Does to each citation of a page what the content script does for a selection or a pointer.

import { asMentioned } from "../../../extension/src/extension/content/references/mentioned";
import { rangeOf, readText } from "../../../extension/src/shared/anchor/page-text";
import {
  referenceOfLink,
  referencesCitedIn,
} from "../../../extension/src/shared/sites/cited-references";
import { readReferences } from "../../../extension/src/shared/sites/reference-list";

/** Each citation stands in a paragraph of its own. Gives what the card would ask the server. */
export function queries(html, citations) {
  document.body.innerHTML = html;
  const references = readReferences(document);
  return citations.map((words, at) => {
    const paragraph = document.getElementById(`citing-${at}`);
    const link = paragraph.querySelector("a");
    const page = readText(paragraph.querySelector("sup") ?? paragraph);
    const start = page.text.indexOf(words);
    const cited = link
      ? [referenceOfLink(link, references) ?? []].flat()
      : referencesCitedIn(rangeOf(page, { start, end: start + words.length }), references);
    return (cited ?? []).map((reference) => asMentioned(reference).query);
  });
}

/** A real arXiv page with its links taken out. They then say which entries were meant. */
export function withoutLinks(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const loading of body.querySelectorAll("img, link, script")) loading.remove();
  document.body.replaceWith(body);
  const references = readReferences(document);
  return [...document.querySelectorAll("cite:has(a)")].map((cite) => {
    const links = [...cite.querySelectorAll("a")];
    const meant = links.map(({ hash }) => hash.slice(1));
    for (const link of links) link.replaceWith(...link.childNodes);
    const range = new Range();
    range.selectNodeContents(cite);
    const found = (referencesCitedIn(range, references) ?? []).map(({ region }) => region.id);
    return { text: cite.textContent, meant, found };
  });
}
