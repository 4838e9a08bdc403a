import type { Client } from "../../shared/model/client";
import { parseQuery } from "../../shared/model/filters";
import type { Note, Paper } from "../../shared/model/rows";
import { type Requested, useClient, useDebounced, useQuery } from "../../shared/ui/base";
import { useServerOrDevice } from "../../shared/ui/base/server-or-device";
import type { Correction } from "../../shared/ui/paper/CorrectionNotice";
import type { Hit } from "../../shared/ui/paper/hit";
import { keywordsFirst, useHybridResults } from "../../shared/ui/semantic/hybrid-results";
import { type Lookup, MAX_LOOKUP_LENGTH } from "../lists/lookup";
import { href } from "../router";
import { isReference, MAX_QUERY_LENGTH, type Results } from "./query";
import { isInSearchBox } from "./SearchBox";

export const PAGE_SIZE = 25;
export const NOTES_SHOWN = 50;
const NOTES_DELAY_MS = 200;

export interface Found extends Omit<Results, "hits"> {
  /** The query that these answer, which lags behind the box while someone types. */
  query: string;
  hits: Paper[];
  /** The paper that a pasted link or citation names, and why. */
  named: { id: string; reason: string | null } | null;
  onDevice: boolean;
}

export type NoteHit = Note & { paper?: Paper; snippet?: Hit["snippet"] };

export interface FoundNotes extends Correction {
  hits: NoteHit[];
}

const NOTHING: Results = { hits: [], total: 0, degraded: false, corrected: null };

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
    weak: !match && results.weak,
    named: match ? { id: match.id, reason: lookup.reason } : null,
    onDevice: false,
    question: !semantic && !match && results.question,
  };
}

async function askDevice(client: Client, query: string, page: number): Promise<Found> {
  const held = await (query.trim()
    ? client.query("searchPapers", query, Number.MAX_SAFE_INTEGER)
    : client.query("saved"));
  const hits = held.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ paper }) => paper);
  return { ...NOTHING, query, hits, total: held.length, named: null, onDevice: true };
}

export function useSearch(query: string, page: number, reached: () => number): Requested<Found> {
  const client = useClient();
  const ask = (semantic: boolean) => askServer(client, query, page, semantic);
  const first = useServerOrDevice(
    // After a click on a link, a filter or a page, there is no next key to keep up with.
    () => (isInSearchBox() && page === 1 ? keywordsFirst(ask) : ask(true)),
    () => askDevice(client, query, page),
    [query, page],
  );
  return useHybridResults(first, () => ask(true), reached);
}

export function useNoteSearch(query: string): Requested<FoundNotes> {
  const client = useClient();
  const q = useDebounced(query, NOTES_DELAY_MS);
  const { words, filters } = parseQuery(q, useQuery("knownTags"));
  // Notes that arrive or change are searched too.
  const notes = useQuery("notes", {});
  const address = href("/notes/search", { q, limit: String(NOTES_SHOWN) });
  const onServer = () => client.request<FoundNotes>("GET", address);
  const onDevice = async () => ({
    hits: q.trim() ? await client.query("searchNotes", q, NOTES_SHOWN) : [],
  });
  // The device has every note. The server ranks words better, but has no filters on a note's paper.
  const suitsServer =
    words && q.length <= MAX_QUERY_LENGTH && filters.every(({ name }) => /tag|text/.test(name));
  return useServerOrDevice<FoundNotes>(suitsServer ? onServer : onDevice, onDevice, [q, notes]);
}
