import { useMemo } from "preact/hooks";
import { parseQuery } from "../../shared/model/filters";
import type { Paper } from "../../shared/model/rows";
import { useClient, useQuery, useRequest } from "../../shared/ui/base";

const NEAR_MATCHES = 200;
const COLLATOR = new Intl.Collator(undefined, { ignorePunctuation: true, numeric: true });
const foldedPapers = new WeakMap<Paper, string>();

export function byTitle(a: Paper, b: Paper): number {
  return COLLATOR.compare(a.title ?? a.abstract ?? "", b.title ?? b.abstract ?? "");
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}$\\{}*]/gu, "")
    .toLowerCase();
}

function foldedPaper(paper: Paper): string {
  const { title, abstract, authors, venue, year } = paper;
  const text =
    foldedPapers.get(paper) ?? fold([title ?? abstract, ...authors, venue, year].join(" "));
  foldedPapers.set(paper, text);
  return text;
}

/** The items that pass the typed filters, and whose title, byline or extra text holds every typed
 * word. If none has the words, the device's search is used, which forgives typos and reads
 * abstracts. */
export function useTextFilter<T extends { paper: Paper }>(
  all: T[],
  query: string,
  extraText: (item: T) => string,
): T[] {
  const client = useClient();
  const { words: typed, filters } = parseQuery(query, useQuery("knownTags"));
  const allowed = useQuery("papersMatching", filters);
  const items = useMemo(() => {
    const ids = new Set(allowed);
    return filters.length ? all.filter(({ paper }) => ids.has(paper.id)) : all;
  }, [all, allowed, filters.length]);
  const exact = useMemo(() => {
    const words = fold(typed).split(/\s+/).filter(Boolean);
    if (words.length === 0) return items;
    return items.filter((item) => {
      const text = `${foldedPaper(item.paper)} ${fold(extraText(item))}`;
      return words.every((word) => text.includes(word));
    });
  }, [items, typed]);
  // A tag that nothing has is no typo for a word in an abstract.
  const fruitless = exact.length === 0 && items.length > 0 && !/(?:^|\s)#/.test(typed);
  const near = useRequest(
    fruitless ? () => client.query("searchPapers", typed, NEAR_MATCHES) : null,
    [typed, fruitless],
  ).data;
  return useMemo(() => {
    if (!fruitless || !near) return exact;
    const found = new Set(near.map(({ paper }) => paper.id));
    return items.filter(({ paper }) => found.has(paper.id));
  }, [exact, near]);
}
