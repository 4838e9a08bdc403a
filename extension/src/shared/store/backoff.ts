const FIRST_MS = 1000;
const LONGEST_MS = 30_000;

/** Doubles with each failure, with jitter so that clients do not all return at once. */
export function retryDelay(failures: number): number {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
}
