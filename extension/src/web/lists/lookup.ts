import { ApiError } from "../../shared/model/api-error";
import type { Client } from "../../shared/model/client";
import { identify } from "../../shared/model/identifiers";
import type { Paper } from "../../shared/model/rows";
import type { Reference } from "./references";

/** Small batches show progress, and stay well inside the server's limits. */
const BATCH = 25;
export const MAX_LOOKUP_LENGTH = 20_000;

export interface Lookup {
  match: Paper | null;
  candidates: Paper[];
  reason: string | null;
}

export type LookedUp = Lookup & { text: string; offline: boolean };

/** Names the paper in each reference. A line or link of one that names some other paper gets a
 * result of its own, after it. */
export async function resolve(
  client: Client,
  references: Reference[],
  onProgress: (fraction: number) => void,
): Promise<LookedUp[]> {
  const texts = [
    ...new Set(references.flatMap(({ text, parts, words = text }) => [text, words, ...parts])),
  ];
  const results = await lookUpAll(client, texts, (done) => onProgress(done / texts.length));
  const byText = new Map(results.map((result) => [result.text, result]));
  return references.flatMap(({ text, parts, words = text }) => {
    const found = byText.get(text) as LookedUp;
    const whole = { ...found, match: found.match ?? byText.get(words)?.match ?? null };
    const isOther = ({ match, text }: LookedUp) =>
      match && match.id !== whole.match?.id && !isPartOfTitle(text, whole.match);
    return [whole, ...parts.map((part) => byText.get(part) as LookedUp).filter(isOther)];
  });
}

/** One line of a wrapped title may happen to be another paper's whole title. */
function isPartOfTitle(line: string, paper: Paper | null): boolean {
  const letters = (text: string) => text.toLowerCase().replace(/\P{L}/gu, "");
  return !identify(line) && letters(paper?.title ?? "").includes(letters(line));
}

/** With the server out of reach, the device's own papers are searched. */
async function lookUpAll(
  client: Client,
  texts: string[],
  onProgress: (done: number) => void,
): Promise<LookedUp[]> {
  const resolved: LookedUp[] = [];
  let offline = false;
  for (let from = 0; from < texts.length; from += BATCH) {
    const batch = texts.slice(from, from + BATCH);
    const results: Lookup[] | null = offline ? null : await askServer(client, batch);
    offline = results === null;
    for (const [at, result] of (results ?? (await askDevice(client, batch))).entries()) {
      resolved.push({ ...result, text: batch[at] as string, offline });
    }
    onProgress(resolved.length);
  }
  return resolved;
}

async function askServer(client: Client, batch: string[]): Promise<Lookup[] | null> {
  const texts = batch.map((text) => text.slice(0, MAX_LOOKUP_LENGTH));
  try {
    return (await client.request<{ results: Lookup[] }>("POST", "/lookup/batch", { texts }))
      .results;
  } catch (error) {
    if (error instanceof ApiError && error.status === 0) return null;
    throw error;
  }
}

async function askDevice(client: Client, batch: string[]): Promise<Lookup[]> {
  const probes = batch.map((text) => {
    const identifier = identify(text);
    return identifier ? { identifiers: [identifier] } : { title: text };
  });
  const held = await client.query("recognise", probes);
  const lookups: Lookup[] = [];
  for (const [at, text] of batch.entries()) {
    const match = held[at]?.paper ?? null;
    const near = match || identify(text) ? [] : await client.query("searchPapers", text, 3);
    lookups.push({ match, candidates: near.map(({ paper }) => paper), reason: null });
  }
  return lookups;
}
