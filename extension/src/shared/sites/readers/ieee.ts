// https://ieeexplore.ieee.org/document/10098201

import type { CitationReader, Site } from "../site";

export const ieee: Site = {
  host: /^ieeexplore\.ieee\.org$/,
  paperPath: /\/document\/\d/,
  paper: {
    title: ({ title }) => title.replace(/ \| IEEE.*/, ""),
    authors: "meta[name=parsely-author]",
    details: { ieee: "title" },
  },
};

/** The page's title ends in "| IEEE Conference Publication | IEEE Xplore" or the like. */
export const ieeeCitation: CitationReader = ({ ieee: title }) => {
  const kind = title?.match(/\| IEEE (Conference|Journals)/)?.[1];
  if (!kind) return null;
  return { csl: { type: kind === "Journals" ? "article-journal" : "paper-conference" } };
};
