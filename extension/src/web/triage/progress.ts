/** Stores triage in preferences, so that it follows the account to any device. */

import type { Client } from "../../shared/model/client";
import type { UndoableChange } from "../../shared/model/mutations";
import type { Json } from "../../shared/model/rows";
import { type Mark, type Marks, type Queue, skippedIn } from "./queue";
import { addressOf, type TriageScope } from "./scope";

/** The preference that holds the recent scopes, newest first. */
export const RECENT = "triage";
const MAX_RECENT = 40;
/** Marks are spread over this many preferences. A key press then writes little, and two devices
 * seldom write the same one. */
const BUCKETS = 64;

export type Progress = {
  version: 1;
  at: string | null;
  reviewing: boolean;
  seen: number;
  skipped: number;
  total: number;
  /** Where the "add to list" key puts a paper. */
  list: string | null;
  /** Begun with release 0.1, which cut shares by position. Colleagues' shares were cut so too. */
  byPosition: boolean;
};

type Bookmark = { index: number; paper: string | null };

/** As release 0.1 stored it. */
export type OldProgress = { at: Bookmark; total: number; skipped: Bookmark[]; list: string | null };

export const NEW_PROGRESS: Progress = {
  version: 1,
  at: null,
  reviewing: false,
  seen: 0,
  skipped: 0,
  total: 0,
  list: null,
  byPosition: false,
};

/** FNV-1a. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (const character of text) value = Math.imul(value ^ character.charCodeAt(0), 0x01000193);
  return value >>> 0;
}

/** Hashed, since a query can be longer than a key may be. The order is no part of it, so that
 * choosing another keeps the papers seen, except where release 0.1 made the key. */
export function scopeKey(scope: TriageScope): string {
  const like = scope.like?.as_of ? scope.like : undefined;
  return `triage:${hash(addressOf({ ...scope, like })).toString(36)}`;
}

const progressKey = (scope: TriageScope) => `${scopeKey(scope)}:progress`;
const bucketKeys = (scope: TriageScope) =>
  Array.from({ length: BUCKETS }, (_, bucket) => `${scopeKey(scope)}:${bucket}`);
const set = (id: string, value: Json): UndoableChange => ({
  name: "preference.set",
  args: { id, value },
});

async function read<T>(client: Client, key: string): Promise<T | undefined> {
  const stored = await client.query("preference", key);
  return (stored as { version?: number } | null)?.version === 1 ? (stored as T) : undefined;
}

async function readBucket(client: Client, key: string): Promise<Record<string, Mark>> {
  return (await read<{ marks: Record<string, Mark> }>(client, key))?.marks ?? {};
}

/** `old` is there until the first save, and its marks are still to be worked out from the share. */
export async function loadProgress(
  client: Client,
  scope: TriageScope,
): Promise<{ progress: Progress; old?: OldProgress }> {
  const progress = await read<Progress>(client, progressKey(scope));
  const old = progress ? undefined : await read<OldProgress>(client, scopeKey(scope));
  if (!old) return { progress: progress ?? NEW_PROGRESS };
  const edge = (part: number) => Math.floor((part * old.total) / scope.parts);
  const first = edge(scope.part - 1);
  const counts = {
    seen: Math.max(old.at.index - first, 0),
    skipped: old.skipped.length,
    total: edge(scope.part) - first,
  };
  const kept = { at: old.at.paper, list: old.list, byPosition: scope.parts > 1 };
  return { old, progress: { ...NEW_PROGRESS, ...counts, ...kept } };
}

export function marksFromOld(old: OldProgress, { at, seen }: Progress, share: string[]): Marks {
  const index = share.indexOf(at ?? "");
  const passed = share.slice(0, index < 0 ? seen : index);
  const marks = new Map<string, Mark>(passed.map((id) => [id, "seen"]));
  for (const { paper } of old.skipped) if (paper) marks.set(paper, "skipped");
  return marks;
}

export async function loadMarks(client: Client, scope: TriageScope): Promise<Marks> {
  const buckets = await Promise.all(bucketKeys(scope).map((key) => readBucket(client, key)));
  return new Map(buckets.flatMap((marks) => Object.entries(marks)));
}

/** Only what differs from `saved` is written, so marks from another device or tab stay. */
export async function saveProgress(
  client: Client,
  scope: TriageScope,
  settings: Pick<Progress, "list" | "byPosition">,
  queue: Queue,
  saved: Marks,
): Promise<void> {
  const { at, reviewing, marks, papers } = queue;
  const keys = bucketKeys(scope);
  const buckets = new Map<string, Map<string, Mark>>();
  for (const id of new Set([...saved.keys(), ...marks.keys()])) {
    const mark = marks.get(id);
    if (mark === saved.get(id)) continue;
    const key = keys[hash(id) % BUCKETS] as string;
    const bucket = buckets.get(key) ?? new Map(Object.entries(await readBucket(client, key)));
    buckets.set(key, bucket);
    if (mark) bucket.set(id, mark);
    else bucket.delete(id);
  }
  const counts = { seen: marks.size, skipped: skippedIn(queue).length, total: papers.length };
  await client.mutate([
    ...[...buckets].map(([key, bucket]) =>
      set(key, bucket.size ? { version: 1, marks: Object.fromEntries(bucket) } : null),
    ),
    set(progressKey(scope), { version: 1, at, reviewing, ...counts, ...settings }),
  ]);
}

export function readRecent(stored: Json | undefined): TriageScope[] {
  const recent = stored as { version: number; scopes: TriageScope[] } | null | undefined;
  return recent?.version === 1 ? recent.scopes : [];
}

async function otherRecent(client: Client, scope: TriageScope): Promise<TriageScope[]> {
  const recent = readRecent(await client.query("preference", RECENT));
  return recent.filter((other) => scopeKey(other) !== scopeKey(scope));
}

export async function remember(client: Client, scope: TriageScope): Promise<void> {
  const scopes = [scope, ...(await otherRecent(client, scope))].slice(0, MAX_RECENT);
  await client.mutate([set(RECENT, { version: 1, scopes })]);
}

export async function changesToForget(client: Client, scope: TriageScope) {
  const keys = [scopeKey(scope), progressKey(scope), ...bucketKeys(scope)];
  return [
    set(RECENT, { version: 1, scopes: await otherRecent(client, scope) }),
    ...keys.map((key) => set(key, null)),
  ];
}
