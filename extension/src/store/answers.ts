/** Keeps the identity of whatever did not change in a query's answer, so that views can skip it. */

const ANSWERS_KEPT = 200;

type Fields = Record<string, unknown>;
const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const idOf = (row: unknown) => (isObject(row) ? (row.id ?? (row.paper as Fields)?.id) : undefined);

function share(old: unknown, fresh: unknown): unknown {
  if (old === fresh || !isObject(old) || !isObject(fresh)) return fresh;
  if (Array.isArray(old) && Array.isArray(fresh)) {
    const byId = new Map(old.map((row, at) => [idOf(row) ?? at, row]));
    const rows = fresh.map((row, at) => share(byId.get(idOf(row) ?? at), row));
    return rows.length === old.length && rows.every((row, at) => row === old[at]) ? old : rows;
  }
  if (Array.isArray(old) || Array.isArray(fresh)) return fresh;
  const keys = Object.keys(fresh);
  const same =
    keys.length === Object.keys(old).length &&
    keys.every((key) => share(old[key], fresh[key]) === old[key]);
  return same ? old : Object.fromEntries(keys.map((key) => [key, share(old[key], fresh[key])]));
}

export class Answers {
  private readonly kept = new Map<string, { source: object | null; answer: unknown }>();

  /** The answer already given to this question from this source, if there is one. */
  recall(question: string, source: object): { answer: unknown } | undefined {
    const kept = this.kept.get(question);
    return kept?.source === source ? kept : undefined;
  }

  keep(question: string, source: object | null, fresh: unknown): unknown {
    const answer = share(this.kept.get(question)?.answer, fresh);
    this.kept.delete(question);
    this.kept.set(question, { source, answer });
    const [oldest = ""] = this.kept.keys();
    if (this.kept.size > ANSWERS_KEPT) this.kept.delete(oldest);
    return answer;
  }
}
