/** What a site's reader may say. Each string is a CSS selector. */

import type { PaperClaim } from "../model/mutations";
import type { PageDetails } from "../model/scraped-paper";

/** Says what a site's details add to a claim, or null if they are another site's. */
export type CitationReader = (
  details: PageDetails,
  claim: PaperClaim,
) => Partial<PaperClaim> | null;

export interface PaperLayout {
  title?: string | ((document: Document) => string);
  /** Each match holds one name or a list of them. */
  authors?: string | ((document: Document) => string[]);
  abstract?: string | ((document: Document) => Element | null | undefined);
  /** Links to the same paper elsewhere. */
  links?: string;
  /** Text for the site's `CitationReader`, by name. */
  details?: Record<string, string>;
}

export interface ListLayout {
  /** Matches once for each paper. */
  title: string;
  /** The title's ancestor that holds the rest of its entry. By default, its parent. */
  row?: string;
  /** A second element, beside the row, that holds more of the entry. */
  partner?: (row: Element) => Element | null;
  authors?: string | ((row: Element) => string[]);
  abstract?: string;
  pdf?: string;
  /** Text for the site's `CitationReader`, by name. A selector that starts with ":root" looks in
   * the whole page. */
  details?: Record<string, string>;
  /** Shows a piece of the abstract: highlights are painted there, but it is never saved. */
  excerpt?: string;
  /** The first is the paper's page. By default, the title's own link. */
  links?: string;
}

export interface Site {
  host: RegExp;
  /** Set where Postil has no other way to tell a paper's page from the site's other pages. */
  paperPath?: RegExp;
  paper?: PaperLayout;
  lists?: ListLayout[];
}
