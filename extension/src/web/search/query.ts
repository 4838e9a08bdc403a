/** Search results, and edits to the text of a query. */

import { readFilter, termsOf } from "../../shared/model/filters";
import type { Correction } from "../../shared/ui/paper/CorrectionNotice";
import type { Hit } from "../../shared/ui/paper/hit";

export const MAX_QUERY_LENGTH = 1000;
const CITATION_LENGTH = 80;

export interface Facet {
  value: string;
  label: string;
  count: number;
  /** As it would be typed. */
  filter: string;
}

export interface Results extends Correction {
  hits: Hit[];
  total: number;
  degraded: boolean;
  /** No hit really fits the words. */
  weak?: boolean;
  question?: boolean;
  facets?: Record<string, Facet[]>;
}

/** `tag:RL` and `tag:"rl"` are the same filter. */
const same = (a: string, b: string) =>
  JSON.stringify(readFilter(a) ?? a).toLowerCase() ===
  JSON.stringify(readFilter(b) ?? b).toLowerCase();

export function filtersOf(query: string): string[] {
  return termsOf(query).filter((term) => readFilter(term));
}

export function wordsOf(query: string): string {
  return termsOf(query)
    .filter((term) => !readFilter(term))
    .join(" ");
}

export function hasFilter(query: string, filter: string): boolean {
  return termsOf(query).some((term) => same(term, filter));
}

/** A new filter goes first, so that the last word is still the one being typed. */
export function toggleFilter(query: string, filter: string): string {
  if (!hasFilter(query, filter)) return `${filter} ${query.trimStart()}`;
  return termsOf(query)
    .filter((term) => !same(term, filter))
    .join(" ");
}

export function filterFor(field: string, value: string): string {
  const bare = value.replaceAll('"', " ").trim();
  return /^[\p{L}\p{N}_-]+$/u.test(bare) ? `${field}:${bare}` : `${field}:"${bare}"`;
}

export function venueQuery(venue: string | null, year: number | null): string {
  return [venue && filterFor("venue", venue), year && `year:${year}`].filter(Boolean).join(" ");
}

/** Whether the text reads as a pasted link, id, citation or passage rather than as typed words. */
export function isReference(query: string): boolean {
  const words = wordsOf(query);
  return (
    words.length > CITATION_LENGTH || /https?:\/\/|\b10\.\d{4,9}\/|\b\d{4}\.\d{4,5}/.test(words)
  );
}
