import { ApiError } from "../../shared/model/api-error";
import type { Client } from "../../shared/model/client";
import type { Note, Paper } from "../../shared/model/rows";
import {
  type Requested,
  useClient,
  useDebounced,
  useQuery,
  useRequest,
} from "../../shared/ui/base";
import type { Hit } from "../../shared/ui/paper/hit";
import { keywordsFirst, useHybridResults } from "../../shared/ui/semantic/hybrid-results";
import { type Lookup, MAX_LOOKUP_LENGTH } from "../lists/lookup";
import { href } from "../router";
import { isReference, MAX_QUERY_LENGTH, type Results, wordsOf } from "./query";
import { isInSearchBox } from "./SearchBox";

export const PAGE_SIZE = 25;
export const NOTES_SHOWN = 50;
const NOTES_DELAY_MS = 200;
const DEVICE_LIMIT = 1000;

export interface Found extends Omit<Results, "hits"> {
  /** The query that these answer, which lags behind the box while someone types. */
  query: string;
  hits: Paper[];
  /** The paper that a pasted link or citation names, and why. */
  named: { id: string; reason: string | null } | null;
  onDevice: boolean;
}

export type NoteHit = Note & { paper?: Paper; snippet?: Hit["snippet"] };

const NOTHING: Results = { hits: [], total: 0, degraded: false, corrected: null };

/** Falls back to the device when the server gives no answer, or no longer knows this device. */
async function orOnDevice<T>(reachable: boolean, ask: () => Promise<T>, local: () => Promise<T>) {
  if (!reachable) return local();
  return ask().catch((error) => {
    if (error instanceof ApiError && [0, 401].includes(error.status)) return local();
    throw error;
  });
}

function useReachable(): boolean {
  const connection = useQuery("status")?.connection;
  return connection !== "unreachable" && connection !== "intercepted";
}

async function askServer(
  client: Client,
  q: string,
  page: number,
  semantic: boolean,
): Promise<Found> {
  const offset = String((page - 1) * PAGE_SIZE);
  const address = href("/search", {
    q,
    limit: String(PAGE_SIZE),
    offset,
    facets: "true",
    meaning: semantic ? null : "false",
  });
  const tooLong = q.length > MAX_QUERY_LENGTH;
  const [results, lookup] = await Promise.all([
    tooLong ? NOTHING : client.request<Results>("GET", address),
    (tooLong || isReference(q)) && page === 1
      ? client.request<Lookup>("POST", "/lookup", { text: q.slice(0, MAX_LOOKUP_LENGTH) })
      : null,
  ]);
  const match = lookup?.match;
  const ranked: Paper[] = results.hits.length ? results.hits : (lookup?.candidates ?? []);
  const hits = match ? [match, ...ranked.filter(({ id }) => id !== match.id)] : ranked;
  return {
    ...results,
    query: q,
    hits,
    total: results.hits.length
      ? Math.max(results.total, hits.length)
      : results.total || hits.length,
    corrected: match ? null : results.corrected,
    named: match ? { id: match.id, reason: lookup.reason } : null,
    onDevice: false,
    question: !semantic && !match && results.question,
  };
}

async function askDevice(client: Client, query: string, page: number): Promise<Found> {
  const words = wordsOf(query);
  const held = await (words
    ? client.query("searchPapers", words, DEVICE_LIMIT)
    : client.query("saved"));
  const hits = held.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ paper }) => paper);
  return { ...NOTHING, query, hits, total: held.length, named: null, onDevice: true };
}

export function useSearch(query: string, page: number, reached: () => number): Requested<Found> {
  const client = useClient();
  const reachable = useReachable();
  const ask = (semantic: boolean) => askServer(client, query, page, semantic);
  const first = useRequest(
    () =>
      orOnDevice(
        reachable,
        // After a click on a link, a filter or a page, there is no next key to keep up with.
        () => (isInSearchBox() && page === 1 ? keywordsFirst(ask) : ask(true)),
        () => askDevice(client, query, page),
      ),
    [query, page, reachable],
  );
  return useHybridResults(first, () => ask(true), reached);
}

export function useNoteSearch(query: string): Requested<NoteHit[]> {
  const client = useClient();
  const reachable = useReachable();
  const q = useDebounced(query, NOTES_DELAY_MS);
  const words = wordsOf(q);
  const address = href("/notes/search", { q, limit: String(NOTES_SHOWN) });
  const search = () =>
    orOnDevice<NoteHit[]>(
      reachable,
      async () => (await client.request<{ hits: NoteHit[] }>("GET", address)).hits,
      () => client.query("searchNotes", words, NOTES_SHOWN),
    );
  return useRequest(words && q.length <= MAX_QUERY_LENGTH ? search : null, [q, reachable]);
}
