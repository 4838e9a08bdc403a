/** Keeps the identity of whatever did not change in a query's answer, so that views can skip it. */

import { computed, type ReadonlySignal } from "@preact/signals-core";

const ANSWERS_KEPT = 200;

type Fields = Record<string, unknown>;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const idOf = (row: unknown) => (isObject(row) ? (row.id ?? (row.paper as Fields)?.id) : undefined);

function shareRows(old: unknown[], fresh: unknown[]): unknown[] {
  let byId: Map<unknown, unknown> | undefined;
  const rows = fresh.map((row, at) => {
    if (row === old[at]) return row;
    const id = idOf(row);
    if (id === undefined || id === idOf(old[at])) return share(old[at], row);
    byId ??= new Map(old.map((other) => [idOf(other), other]));
    return share(byId.get(id), row);
  });
  return rows.length === old.length && rows.every((row, at) => row === old[at]) ? old : rows;
}

function share(old: unknown, fresh: unknown): unknown {
  if (old === fresh || !isObject(old) || !isObject(fresh)) return fresh;
  if (Array.isArray(old) && Array.isArray(fresh)) return shareRows(old, fresh);
  if (Array.isArray(old) || Array.isArray(fresh)) return fresh;
  const fields = Object.keys(fresh).map((key) => [key, share(old[key], fresh[key])] as const);
  const same =
    fields.length === Object.keys(old).length && fields.every(([key, value]) => value === old[key]);
  if (same) return old;
  // An object that shares nothing new stays itself, so that the next answer can match it at once.
  return fields.every(([key, value]) => value === fresh[key]) ? fresh : Object.fromEntries(fields);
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
