// https://proceedings.mlr.press/v97/abbati19a.html
// https://proceedings.mlr.press/v267/

import { yearIn } from "../fields";
import type { CitationReader, Site } from "../site";

export const pmlr: Site = {
  host: /^proceedings\.mlr\.press$/,
  paper: { abstract: "#abstract", links: "#extras a[href*='openreview.net']" },
  lists: [
    {
      title: ".paper .title",
      authors: ".authors",
      links: ".links a:first-of-type, .links a[href*='openreview.net']",
      pdf: ".links a[href$=pdf]",
      details: { info: ".info", heading: ":root h2" },
    },
  ],
};

/** A volume's heading reads "Volume 97: International Conference on Machine Learning, 9-15 June
 * 2019, Long Beach". A row ends in "PMLR 97:1-10", on newer pages after the volume's full title. */
export const pmlrCitation: CitationReader = ({ info = "", heading }, { links }) => {
  const volume = links.map((link) => link.match(/^pmlr:v(\d+)/)?.[1]).find(Boolean);
  if (!volume) return null;
  const [, title, page] = info.match(/^(?:(.+), )?PMLR \d+:(\d+-\d+)/) ?? [];
  const csl = {
    type: "paper-conference",
    "container-title": title ?? heading?.match(/: (.+?)(?:, \d|, \w+ \d|$)/)?.[1],
    "collection-title": "Proceedings of Machine Learning Research",
    publisher: "PMLR",
    volume,
    page,
  };
  return heading
    ? { csl, year: yearIn(heading.replace(/^[^,]*/, "")) ?? yearIn(heading) }
    : { csl };
};
