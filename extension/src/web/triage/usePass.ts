import { useEffect, useRef, useState } from "preact/hooks";
import type { Paper } from "../../store/rows";
import { useClient } from "../../ui/base";
import { href } from "../router";
import type { Results } from "../search/query";
import { covers, locate, nearsEnd, offsetAround, REEL_LENGTH, type Reel } from "./reel";
import { boundsOf, type Mark, type Scope } from "./run";

export interface Pass {
  /** Undefined while it loads, and null past the end. */
  paper: Paper | null | undefined;
  index: number;
  total: number;
  /** The share's first index, and the one after its last. */
  bounds: [number, number];
  error: Error | null;
  step(by: number): void;
  jump(mark: Mark): void;
  retry(): void;
}

/** Walks through a search's results, from a mark. */
export function usePass(scope: Scope, from: Mark): Pass {
  const client = useClient();
  const [state, setState] = useState<{ mark: Mark; reel: Reel | null }>({ mark: from, reel: null });
  const [error, setError] = useState<Error | null>(null);
  const [attempt, setAttempt] = useState(0);
  const loading = useRef(false);
  const { mark, reel } = state;
  const bounds = boundsOf(scope, reel?.total ?? 0);
  const clamp = (index: number, total: number) => {
    const [first, end] = boundsOf(scope, total);
    return Math.min(Math.max(index, first), end);
  };

  function lineUp(old: typeof state, fresh: Reel): typeof state {
    const shown = old.reel?.papers[old.mark.index - old.reel.offset];
    const paper = shown?.id ?? old.mark.paper;
    const found = locate(fresh, { index: old.mark.index, paper });
    // The paper on the screen has left the results. The next step will line up by another.
    if (shown && found === null) return old;
    return { reel: fresh, mark: { index: clamp(found ?? old.mark.index, fresh.total), paper } };
  }

  useEffect(() => {
    if (loading.current || (reel && !nearsEnd(reel, mark.index))) return;
    loading.current = true;
    const offset = offsetAround(mark.index);
    const query = { q: scope.q, offset: String(offset), limit: String(REEL_LENGTH) };
    client
      .request<Results>("GET", href("/search", query))
      .finally(() => {
        loading.current = false;
      })
      .then(({ hits, total }) => {
        // A search may count more papers than it can page through.
        const reachable = hits.length && hits.length < REEL_LENGTH ? offset + hits.length : total;
        setError(null);
        setState((old) => lineUp(old, { offset, papers: hits, total: reachable }));
      }, setError);
  }, [mark.index, reel === null, reel?.offset, attempt]);

  const ready = reel !== null && covers(reel, mark.index);
  return {
    paper: reel && mark.index >= bounds[1] ? null : reel?.papers[mark.index - reel.offset],
    index: mark.index,
    total: reel?.total ?? 0,
    bounds,
    error: ready ? null : error,
    step: (by) =>
      setState((old) => {
        if (!old.reel || (by > 0 && !covers(old.reel, old.mark.index))) return old;
        return { ...old, mark: { index: clamp(old.mark.index + by, old.reel.total), paper: null } };
      }),
    jump(to) {
      const index = reel && locate(reel, to);
      setState(index === null ? { mark: to, reel: null } : { mark: { ...to, index }, reel });
    },
    retry: () => setAttempt(attempt + 1),
  };
}
