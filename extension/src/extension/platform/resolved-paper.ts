import type { Client } from "../../shared/model/client";
import type { Change, PaperClaim } from "../../shared/model/mutations";
import type { Paper } from "../../shared/model/rows";

/** The paper that a web page is about. */
export interface ResolvedPaper {
  paper: Paper;
  /** Set while only the page knows the paper. Looking at it creates nothing. */
  claim: PaperClaim | null;
  /** The id that the paper has for as long as that is so. A draft may still be kept under it. */
  pageId?: string;
}

/** Stores changes to the paper, and first the paper itself if it is new. */
export function mutateOn(
  client: Client,
  { paper, claim }: ResolvedPaper,
  changes: Change[],
): Promise<Change[]> {
  if (!claim) return client.mutate(changes, [paper]);
  return client.mutate([{ name: "paper.save", args: { id: paper.id, claim } }, ...changes]);
}
