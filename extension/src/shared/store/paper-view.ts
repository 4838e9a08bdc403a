/** Each space has its own row of a paper. This makes them the one that the account sees, as the
 * server's papers/view.py does. */

import type { PaperInSpace } from "../model/client";
import { unedited, withEdit } from "../model/record-edits";
import type { Paper } from "../model/rows";

/** The rows come in order of precedence, the personal space's first. */
export function joinRows(rows: PaperInSpace[]): Paper {
  const papers = rows.map(({ paper }) => paper);
  const best = papers.reduce((a, b) => ((b.rank ?? 0) > (a.rank ?? 0) ? b : a));
  if (papers.length === 1) return best;
  const originals = papers.map(unedited);
  const identifiers = [...new Set(originals.flatMap((paper) => paper.identifiers))].sort();
  const citation_key = originals[0]?.citation_key ?? unedited(best).citation_key;
  const edit = Object.assign({}, ...papers.toReversed().map((paper) => paper.edit));
  const joined = withEdit({ ...unedited(best), identifiers, citation_key }, edit);
  const aliases = [...new Set(papers.flatMap((paper) => paper.aliases ?? []))];
  if (JSON.stringify(edit) !== JSON.stringify(best.edit ?? {}))
    return { ...joined, aliases } as Paper;
  // The server has read this very edit, and does that better.
  const own = { identifiers: joined.identifiers, citation_key: joined.citation_key };
  return { ...best, ...own, aliases } as Paper;
}
