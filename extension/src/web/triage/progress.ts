/** How far the triage of a venue or a search has got. It is stored as a preference, so it
 * follows the account to any device. */

import type { Json } from "../../shared/model/rows";
import type { SimilarityOrder } from "../../shared/ui/semantic/SimilarityOrderChoice";

/** A place in the results. The paper finds it again if the results have shifted. */
export type Bookmark = { index: number; paper: string | null };

/** A search, or one of several equal shares of it. */
export type TriageScope = { q: string; part: number; parts: number; like?: SimilarityOrder };

export type TriageProgress = {
  version: 1;
  at: Bookmark;
  total: number;
  skipped: Bookmark[];
  /** Where the "add to list" key puts a paper. */
  list: string | null;
};

/** The preference that holds the recent scopes, newest first. */
export const RECENT = "triage";
export const MAX_PARTS = 50;
const MAX_RECENT = 8;
const MAX_SKIPPED = 500;

export const NEW_PROGRESS: TriageProgress = {
  version: 1,
  at: { index: 0, paper: null },
  total: 0,
  skipped: [],
  list: null,
};

export function scopeOf(query: URLSearchParams): TriageScope {
  const whole = (name: string, most: number) =>
    Math.min(Math.max(Math.trunc(Number(query.get(name))) || 1, 1), most);
  const parts = whole("of", MAX_PARTS);
  const [to, as_of] = [query.get("like"), query.get("as_of")];
  const order = to && as_of ? { like: { to, as_of } } : {};
  return { q: (query.get("q") ?? "").trim(), part: whole("part", parts), parts, ...order };
}

export function addressOf({ q, part, parts, like }: TriageScope): string {
  const order: Record<string, string> = like ? { like: like.to, as_of: like.as_of } : {};
  const share = parts > 1 ? `&part=${part}&of=${parts}` : "";
  return `/triage?${new URLSearchParams({ q, ...order })}${share}`;
}

/** FNV-1a, since a query can be longer than a preference's key may be. */
export function preferenceKey(scope: TriageScope): string {
  let hash = 0x811c9dc5;
  for (const character of addressOf(scope)) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  return `triage:${(hash >>> 0).toString(36)}`;
}

/** The first index of the share, and the one after its last. */
export function boundsOf({ part, parts }: TriageScope, total: number): [number, number] {
  return [Math.floor(((part - 1) * total) / parts), Math.floor((part * total) / parts)];
}

export function readProgress(stored: Json | undefined): TriageProgress {
  return (stored as TriageProgress | null)?.version === 1
    ? (stored as TriageProgress)
    : NEW_PROGRESS;
}

export function readRecent(stored: Json | undefined): TriageScope[] {
  const recent = stored as { version: number; scopes: TriageScope[] } | null | undefined;
  return recent?.version === 1 ? recent.scopes : [];
}

export function storeRecent(scopes: TriageScope[]): Json {
  return { version: 1, scopes: scopes.slice(0, MAX_RECENT) };
}

export function without(scopes: TriageScope[], scope: TriageScope): TriageScope[] {
  return scopes.filter((other) => addressOf(other) !== addressOf(scope));
}

export function withSkipped(
  progress: TriageProgress,
  bookmark: Bookmark,
  skipped: boolean,
): TriageProgress {
  const others = progress.skipped.filter(({ paper }) => paper !== bookmark.paper);
  return { ...progress, skipped: skipped ? [...others, bookmark].slice(-MAX_SKIPPED) : others };
}
