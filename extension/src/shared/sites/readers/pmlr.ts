// https://proceedings.mlr.press/v97/abbati19a.html
// https://proceedings.mlr.press/v267/

import type { Site } from "../site";

export const pmlr: Site = {
  host: /^proceedings\.mlr\.press$/,
  paper: { abstract: "#abstract", links: "#extras a[href*='openreview.net']" },
  lists: [
    {
      title: ".paper .title",
      authors: ".authors",
      links: ".links a:first-of-type, .links a[href*='openreview.net']",
    },
  ],
};
