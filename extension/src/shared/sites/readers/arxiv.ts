// https://arxiv.org/abs/2501.11120
// https://arxiv.org/html/2501.11120v1
// https://arxiv.org/list/cs.LG/new
// https://arxiv.org/search/?query=bandits

import { readText } from "../../anchor/page-text";
import { splitNames } from "../fields";
import type { Site } from "../site";

const NOT_NAMES = "sup, math, em, .ltx_note, .ltx_font_italic, .ltx_font_typewriter";
const NAME = /^\p{Lu}\S*(?: \S+){0,3} \p{Lu}\S+$/u;
const INSTITUTION =
  /@|Univ|Institut|Depart|School|College|Research|Cent(?:er|re)|\b(?:Labs?|AI|Inc)\b/;

/** In a converted paper, only the markup parts the names from each other and from affiliations. */
function convertedAuthors(document: Document): string[] {
  return [...document.querySelectorAll(".ltx_authors .ltx_personname")]
    .flatMap((person) => readText(person, NOT_NAMES).pieces)
    .flatMap(({ node }) => splitNames(node.textContent ?? ""))
    .filter((name) => NAME.test(name) && !INSTITUTION.test(name));
}

export const arxiv: Site = {
  host: /\barxiv\.org$/,
  paper: {
    title: ".ltx_title_document",
    authors: convertedAuthors,
    abstract: "blockquote.abstract, .ltx_abstract",
  },
  lists: [
    {
      title: "dd .list-title",
      row: "dd",
      partner: (row) => row.previousElementSibling,
      authors: ".list-authors a",
      abstract: "p.mathjax",
      links: "dt a[href*='/abs/']",
      pdf: "dt a[href*='/pdf/']",
    },
    {
      title: ".arxiv-result .title",
      authors: ".authors a",
      abstract: ".abstract-full",
      links: ".list-title > a",
    },
  ],
};
