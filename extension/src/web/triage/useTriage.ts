import { useEffect, useRef, useState } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { useClient } from "../../shared/ui/base";
import { href } from "../router";
import type { Results } from "../search/query";
import { type Bookmark, boundsOf, type TriageScope } from "./progress";
import {
  align,
  jump,
  needsWindow,
  type Position,
  paperAt,
  step,
  windowAround,
} from "./result-window";

export interface TriageCursor {
  /** Undefined while it loads, and null past the end. */
  paper: Paper | null | undefined;
  index: number;
  total: number;
  /** The share's first index, and the one after its last. */
  bounds: [number, number];
  error: Error | null;
  step(by: -1 | 1): void;
  jump(bookmark: Bookmark): void;
  retry(): void;
}

/** Walks through a search's results, from a bookmark. */
export function useTriage(scope: TriageScope, from: Bookmark): TriageCursor {
  const client = useClient();
  const [position, setPosition] = useState<Position>({ bookmark: from, loaded: null });
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);
  const loading = useRef(false);
  const { bookmark, loaded } = position;

  useEffect(() => {
    if (loading.current || !needsWindow(position)) return;
    loading.current = true;
    const { offset, limit } = windowAround(bookmark.index);
    const query = { q: scope.q, offset: String(offset), limit: String(limit) };
    const address = scope.like
      ? href("/papers/alike", { ...query, ...scope.like, parts: String(scope.parts) })
      : href("/search", query);
    client
      .request<Results>("GET", address)
      .finally(() => {
        loading.current = false;
      })
      .then(({ hits, total }) => {
        // A search may count more papers than it can page through.
        const reachable = hits.length && hits.length < limit ? offset + hits.length : total;
        setError(null);
        setPosition((old) => align(old, { offset, papers: hits, total: reachable }, scope));
      }, setError);
  }, [bookmark.index, loaded?.offset, loaded?.papers.length, attempt]);

  const bounds = boundsOf(scope, loaded?.total ?? 0);
  return {
    paper: loaded && bookmark.index >= bounds[1] ? null : paperAt(position),
    index: bookmark.index,
    total: loaded?.total ?? 0,
    bounds,
    error,
    step: (by) => setPosition((old) => step(old, by, scope)),
    jump: (to) => setPosition((old) => jump(old, to)),
    retry: () => setAttempt(attempt + 1),
  };
}
