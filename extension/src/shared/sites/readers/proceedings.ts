// https://proceedings.neurips.cc/paper_files/paper/2017
// https://papers.nips.cc/book/advances-in-neural-information-processing-systems-30-2017
// https://proceedings.icml.cc/book/2020

import type { Site } from "../site";

export const proceedings: Site = {
  host: /^(?:proceedings|papers)\.(?:neurips|nips|icml|iclr)\.cc$/,
  lists: [
    {
      title:
        "li a:is([href*='-Abstract'], [href^='/paper/'][href*='-'], [href^='/book/'][href$=pdf])",
      row: "li",
      authors: "i, .author, .paper-authors",
    },
  ],
};
