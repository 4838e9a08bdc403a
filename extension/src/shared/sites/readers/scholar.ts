// https://scholar.google.com/scholar?q=attention+mechanism

import { splitNames } from "../fields";
import type { Site } from "../site";

export const scholar: Site = {
  host: /^scholar\.google\./,
  lists: [
    {
      title: ".gs_or h3.gs_rt",
      row: ".gs_or",
      // The line reads "A Author, B Author… - Venue, 2021 - publisher".
      authors: (row) =>
        splitNames(row.querySelector(".gs_a")?.textContent.split(/…|\s-\s/)[0] ?? ""),
      year: ".gs_a",
      excerpt: ".gs_rs",
      links: ".gs_rt a, .gs_or_ggsm a",
    },
  ],
};
