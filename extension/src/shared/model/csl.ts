/** A bibliographic record in CSL-JSON. The server keeps every standard variable, not only these. */

/** Either `literal`, or `family` with any of the rest. `{ literal: "others" }` means "et al.". */
export interface CslName {
  family?: string;
  given?: string;
  "dropping-particle"?: string;
  "non-dropping-particle"?: string;
  suffix?: string;
  literal?: string;
}

export interface CslDate {
  /** Year, month and day as far as they are known. A range has two. */
  "date-parts"?: number[][];
  season?: number;
  /** Such as "in press". */
  literal?: string;
  /** Only on the way to the server, which parses it. */
  raw?: string;
}

export interface CslItem {
  /** Such as "article-journal", "paper-conference", "webpage", or "article" for a preprint. */
  type?: string;
  /** May hold `<i>`, `<b>`, `<sub>` and `<sup>`. It is not HTML: nothing in it is escaped. */
  title?: string;
  author?: CslName[];
  editor?: CslName[];
  translator?: CslName[];
  issued?: CslDate;
  accessed?: CslDate;
  "container-title"?: string;
  "container-title-short"?: string;
  "collection-title"?: string;
  "event-title"?: string;
  volume?: string;
  issue?: string;
  number?: string;
  page?: string;
  edition?: string;
  version?: string;
  /** Also a thesis's school, a report's institution and a preprint's server. */
  publisher?: string;
  "publisher-place"?: string;
  genre?: string;
  language?: string;
  note?: string;
  ISBN?: string;
  ISSN?: string;
  DOI?: string;
  PMID?: string;
  URL?: string;
  custom?: Record<string, string>;
}
