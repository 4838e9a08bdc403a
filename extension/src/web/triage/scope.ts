/** What someone triages, and its address. */

/** A search, or one person's share of it. */
export type TriageScope = {
  q: string;
  part: number;
  parts: number;
  /** Papers most like this list, or the library, come first. Only release 0.1 set `as_of`. */
  like?: { to: string; as_of?: string };
};

export const MAX_PARTS = 50;

export function scopeOf(query: URLSearchParams): TriageScope {
  const whole = (name: string, most: number) =>
    Math.min(Math.max(Math.trunc(Number(query.get(name))) || 1, 1), most);
  const parts = whole("of", MAX_PARTS);
  const [to, as_of] = [query.get("like"), query.get("as_of")];
  const order = to ? { like: as_of ? { to, as_of } : { to } } : {};
  return { q: (query.get("q") ?? "").trim(), part: whole("part", parts), parts, ...order };
}

export function addressOf({ q, part, parts, like }: TriageScope): string {
  const query = new URLSearchParams({ q });
  if (like) query.set("like", like.to);
  if (like?.as_of) query.set("as_of", like.as_of);
  return `/triage?${query}${parts > 1 ? `&part=${part}&of=${parts}` : ""}`;
}

/** "ICML 2025, share 2 of 8" for `venue:ICML year:2025`. */
export function scopeName({ q, part, parts }: TriageScope): string {
  const name = q.replace(/(?<!\S)(?:venue|year):(?:"([^"]*)"|(\S+))/gi, "$1$2") || "Every paper";
  return parts > 1 ? `${name}, share ${part} of ${parts}` : name;
}
