/** The address bar cannot take a suggestion back. Firefox adds a second round under the first,
 * and Chromium ignores it. */

import type { Found } from "../platform/search";

/** For a question in Firefox. The remaining rows are left to semantic search. */
const KEYWORD_ROWS = 3;
/** In Chromium, how long keyword results may wait for the hybrid ones that replace them. */
const HYBRID_WAIT_MS = 150;

export async function* searchInRounds(
  find: (semantic: boolean) => Promise<Found>,
  takesTwoRounds: boolean,
): AsyncGenerator<Found> {
  const keyword = await find(false);
  if (!keyword.question) return yield keyword;
  const hybrid = () =>
    find(true).then(
      (hybridResults) => (hybridResults.limited === "device" ? keyword : hybridResults),
      () => keyword,
    );
  if (keyword.hits.length === 0) return yield await hybrid();
  if (!takesTwoRounds) {
    const late = new Promise<Found>((done) => setTimeout(done, HYBRID_WAIT_MS, keyword));
    return yield await Promise.race([hybrid(), late]);
  }
  const first = keyword.hits.slice(0, KEYWORD_ROWS);
  yield { ...keyword, hits: first };
  const { hits } = await hybrid();
  const rest = hits.filter(({ id }) => !first.some((hit) => hit.id === id));
  yield { ...keyword, hits: rest.slice(0, Math.max(hits.length - first.length, 0)) };
}
