import type { TriageScope } from "./progress";

/** "ICML 2025, share 2 of 8" for `venue:ICML year:2025`. */
export function scopeName({ q, part, parts }: TriageScope): string {
  const name = q.replace(/(?<!\S)(?:venue|year):(?:"([^"]*)"|(\S+))/gi, "$1$2") || "Every paper";
  return parts > 1 ? `${name}, share ${part} of ${parts}` : name;
}
