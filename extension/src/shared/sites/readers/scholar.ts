// https://scholar.google.com/scholar?q=attention+mechanism

import type { CslName } from "../../model/csl";
import { splitNames } from "../fields";
import type { CitationReader, Site } from "../site";

export const scholar: Site = {
  host: /^scholar\.google\./,
  lists: [
    {
      title: ".gs_r h3.gs_rt",
      row: ".gs_r",
      // The line reads "A Author, B Author… - Venue, 2021 - publisher".
      authors: (row) =>
        splitNames(row.querySelector(".gs_a")?.textContent.split(/…|\s-\s/)[0] ?? ""),
      details: { scholar: ".gs_a", citedBy: "a[href*='cites=']" },
      pdf: ".gs_ggs a[href*=pdf], .gs_or_ggsm a[href*=pdf]",
      excerpt: ".gs_rs",
      links: ".gs_rt a, .gs_ggs a, .gs_or_ggsm a",
    },
  ],
};

/** Scholar runs initials together, and a style would shorten "MH Guo" to "M. Guo". */
function nameOf(text: string): CslName {
  const [, initials, family] = text.match(/^(\p{Lu}{1,4}) (.+)/u) ?? [];
  return initials ? { given: `${[...initials].join(". ")}.`, family } : { literal: text };
}

/** "…" marks where Scholar cut the authors or the venue short. */
export const scholarCitation: CitationReader = ({ scholar: line, citedBy }, { authors }) => {
  if (!line) return null;
  const [names = "", source = ""] = line.split(/\s-\s/);
  const [, venue, year] = source.match(/^(?:(.+), )?(\d{4})$/) ?? [];
  const people = authors.map(nameOf);
  return {
    authors: people.map(({ given, family, literal }) => literal ?? `${given} ${family}`),
    venue: venue && !venue.includes("…") ? venue : null,
    year: Number(year) || null,
    citation_count: Number(citedBy?.match(/\d+/)?.[0]) || null,
    csl: { author: names.includes("…") ? [...people, { literal: "others" }] : people },
  };
};
