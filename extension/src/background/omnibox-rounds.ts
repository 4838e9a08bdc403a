/** The address bar cannot take a suggestion back. Firefox adds a second round under the first,
 * and Chromium ignores it. */

import type { Found } from "../platform/search";

/** For a question in Firefox. The remaining rows are left to meaning. */
const ROWS_BY_WORDS = 3;
/** In Chromium, how long the words' results may wait for the blend that would replace them. */
const BLEND_PATIENCE_MS = 150;

export async function* searchInRounds(
  find: (meaning: boolean) => Promise<Found>,
  takesTwoRounds: boolean,
): AsyncGenerator<Found> {
  const words = await find(false);
  if (!words.question) return yield words;
  const blend = () =>
    find(true).then(
      (blended) => (blended.limited === "device" ? words : blended),
      () => words,
    );
  if (words.hits.length === 0) return yield await blend();
  if (!takesTwoRounds) {
    const late = new Promise<Found>((done) => setTimeout(done, BLEND_PATIENCE_MS, words));
    return yield await Promise.race([blend(), late]);
  }
  const first = words.hits.slice(0, ROWS_BY_WORDS);
  yield { ...words, hits: first };
  const { hits } = await blend();
  const rest = hits.filter(({ id }) => !first.some((hit) => hit.id === id));
  yield { ...words, hits: rest.slice(0, Math.max(hits.length - first.length, 0)) };
}
