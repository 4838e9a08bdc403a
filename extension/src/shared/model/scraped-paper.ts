import type { PaperProbe } from "./client";
import type { PaperClaim } from "./mutations";

/** Text that a citation is worked out from, by the name of its tag or the name that a site's reader
 * gives it. On a page of many papers, `list` is that page's address. A page that is no paper's
 * has `webSite`, its site's name. */
export type PageDetails = Record<string, string | undefined>;

/** What a web page says about a paper. */
export interface ScrapedPaper {
  probe: PaperProbe;
  /** Null where only the URL names a paper, as on a bot challenge: it may match, never create. */
  claim: PaperClaim | null;
  /** See `wholeClaim`, which adds these to the claim. */
  details?: PageDetails;
}
