import { useEffect, useRef, useState } from "preact/hooks";
import type { Paper } from "../../store/rows";
import { useClient } from "../../ui/base";
import { href } from "../router";
import type { Results } from "../search/query";
import { jump, lineUp, needsStretch, type Position, paperAt, step, stretchAround } from "./reel";
import { boundsOf, type Mark, type Scope } from "./run";

export interface Pass {
  /** Undefined while it loads, and null past the end. */
  paper: Paper | null | undefined;
  index: number;
  total: number;
  /** The share's first index, and the one after its last. */
  bounds: [number, number];
  error: Error | null;
  step(by: -1 | 1): void;
  jump(mark: Mark): void;
  retry(): void;
}

/** Walks through a search's results, from a mark. */
export function usePass(scope: Scope, from: Mark): Pass {
  const client = useClient();
  const [position, setPosition] = useState<Position>({ mark: from, reel: null });
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);
  const loading = useRef(false);
  const { mark, reel } = position;

  useEffect(() => {
    if (loading.current || !needsStretch(position)) return;
    loading.current = true;
    const { offset, limit } = stretchAround(mark.index);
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
        setPosition((old) => lineUp(old, { offset, papers: hits, total: reachable }, scope));
      }, setError);
  }, [mark.index, reel?.offset, reel?.papers.length, attempt]);

  const bounds = boundsOf(scope, reel?.total ?? 0);
  return {
    paper: reel && mark.index >= bounds[1] ? null : paperAt(position),
    index: mark.index,
    total: reel?.total ?? 0,
    bounds,
    error,
    step: (by) => setPosition((old) => step(old, by, scope)),
    jump: (to) => setPosition((old) => jump(old, to)),
    retry: () => setAttempt(attempt + 1),
  };
}
