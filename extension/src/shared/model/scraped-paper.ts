import type { PaperProbe } from "./client";
import type { PaperClaim } from "./mutations";

/** What a web page says about a paper. */
export interface ScrapedPaper {
  probe: PaperProbe;
  /** Null where only the URL names a paper, as on a bot challenge: it may match, never create. */
  claim: PaperClaim | null;
}
