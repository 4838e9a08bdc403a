/** Where one pass through a venue or a search stands. It is stored as a preference, so it
 * follows the account to any device. */

import type { Json } from "../../store/rows";
import type { Likeness } from "../../ui/meaning/LikenessChoice";

/** A place in the results. The paper finds it again if the results have shifted. */
export type Mark = { index: number; paper: string | null };

/** A search, or one of several equal shares of it. */
export type Scope = { q: string; part: number; parts: number; like?: Likeness };

export type Run = {
  version: 1;
  at: Mark;
  total: number;
  skipped: Mark[];
  /** Where the "add to list" key puts a paper. */
  list: string | null;
};

/** The preference that holds the recent scopes, newest first. */
export const RECENT = "triage";
export const MAX_PARTS = 50;
const MAX_RECENT = 8;
const MAX_SKIPPED = 500;

export const NEW_RUN: Run = {
  version: 1,
  at: { index: 0, paper: null },
  total: 0,
  skipped: [],
  list: null,
};

export function scopeOf(query: URLSearchParams): Scope {
  const whole = (name: string, most: number) =>
    Math.min(Math.max(Math.trunc(Number(query.get(name))) || 1, 1), most);
  const parts = whole("of", MAX_PARTS);
  const [to, as_of] = [query.get("like"), query.get("as_of")];
  const order = to && as_of ? { like: { to, as_of } } : {};
  return { q: (query.get("q") ?? "").trim(), part: whole("part", parts), parts, ...order };
}

export function addressOf({ q, part, parts, like }: Scope): string {
  const order: Record<string, string> = like ? { like: like.to, as_of: like.as_of } : {};
  const share = parts > 1 ? `&part=${part}&of=${parts}` : "";
  return `/triage?${new URLSearchParams({ q, ...order })}${share}`;
}

/** FNV-1a, since a query can be longer than a preference's key may be. */
export function preferenceKey(scope: Scope): string {
  let hash = 0x811c9dc5;
  for (const character of addressOf(scope)) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  return `triage:${(hash >>> 0).toString(36)}`;
}

/** The first index of the share, and the one after its last. */
export function boundsOf({ part, parts }: Scope, total: number): [number, number] {
  return [Math.floor(((part - 1) * total) / parts), Math.floor((part * total) / parts)];
}

export function readRun(stored: Json | undefined): Run {
  return (stored as Run | null)?.version === 1 ? (stored as Run) : NEW_RUN;
}

export function readRecent(stored: Json | undefined): Scope[] {
  const recent = stored as { version: number; scopes: Scope[] } | null | undefined;
  return recent?.version === 1 ? recent.scopes : [];
}

export function storeRecent(scopes: Scope[]): Json {
  return { version: 1, scopes: scopes.slice(0, MAX_RECENT) };
}

export function without(scopes: Scope[], scope: Scope): Scope[] {
  return scopes.filter((other) => addressOf(other) !== addressOf(scope));
}

export function withSkipped(run: Run, mark: Mark, skipped: boolean): Run {
  const others = run.skipped.filter(({ paper }) => paper !== mark.paper);
  return { ...run, skipped: skipped ? [...others, mark].slice(-MAX_SKIPPED) : others };
}
