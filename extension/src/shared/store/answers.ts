/** Keeps the identity of whatever did not change in a query's answer, so that views can skip it. */

import { computed, type ReadonlySignal } from "@preact/signals-core";

const ANSWERS_KEPT = 200;

type Fields = Record<string, unknown>;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const idOf = (row: unknown) => (isObject(row) ? (row.id ?? (row.paper as Fields)?.id) : undefined);

/** What stood in for a row last time. Without it, a row that was once made anew but equal would be
 * compared field by field at every later change. */
const keptAs = new WeakMap<object, unknown>();

function shareRow(old: unknown, fresh: unknown): unknown {
  if (!isObject(fresh)) return fresh;
  if (old !== undefined && keptAs.get(fresh) === old) return old;
  const kept = share(old, fresh);
  if (kept !== fresh) keptAs.set(fresh, kept);
  return kept;
}

function shareRows(old: unknown[], fresh: unknown[]): unknown[] {
  let byId: Map<unknown, unknown> | undefined;
  const rows = fresh.map((row, at) => {
    if (row === old[at]) return row;
    const id = idOf(row);
    if (id === undefined || id === idOf(old[at])) return shareRow(old[at], row);
    byId ??= new Map(old.map((other) => [idOf(other), other]));
    return shareRow(byId.get(id), row);
  });
  return rows.length === old.length && rows.every((row, at) => row === old[at]) ? old : rows;
}

function share(old: unknown, fresh: unknown): unknown {
  if (old === fresh || !isObject(old) || !isObject(fresh)) return fresh;
  if (Array.isArray(old) && Array.isArray(fresh)) return shareRows(old, fresh);
  if (Array.isArray(old) || Array.isArray(fresh)) return fresh;
  // An object that shares nothing new stays itself, so that the next answer can match it at once.
  let kept = fresh;
  const keys = Object.keys(fresh);
  let same = keys.length === Object.keys(old).length;
  for (const key of keys) {
    const value = share(old[key], fresh[key]);
    same &&= value === old[key];
    if (value === fresh[key]) continue;
    if (kept === fresh) kept = { ...fresh };
    kept[key] = value;
  }
  return same ? old : kept;
}

/** The latest answers. One is worked out again only when a signal that it read has changed. */
export class Answers {
  private readonly kept = new Map<string, { answer?: unknown; current?: ReadonlySignal }>();

  current(question: string, work: () => unknown): unknown {
    const kept = this.recent(question);
    kept.current ??= computed(() => {
      kept.answer = share(kept.answer, work());
      return kept.answer;
    });
    return kept.current.peek();
  }

  /** For an answer that depends on more than signals. */
  keep(question: string, fresh: unknown): unknown {
    const kept = this.recent(question);
    kept.answer = share(kept.answer, fresh);
    return kept.answer;
  }

  private recent(question: string) {
    const kept = this.kept.get(question) ?? {};
    this.kept.delete(question);
    this.kept.set(question, kept);
    const [oldest = ""] = this.kept.keys();
    if (this.kept.size > ANSWERS_KEPT) this.kept.delete(oldest);
    return kept;
  }
}
