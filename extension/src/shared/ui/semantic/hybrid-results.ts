/** Keyword results show at once. For a question, semantic results join them once typing pauses. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Requested } from "../base/hooks";

/** Longer than the gap between two keys, or the order would flicker as one types. */
const PAUSE_MS = 300;

interface Ranked {
  hits: { id: string }[];
  /** These are keyword results, and semantic search may change them. */
  question?: boolean;
}

/** With nothing to show meanwhile, "no paper" would flash up before the answer. */
export async function keywordsFirst<T extends Ranked>(ask: (semantic: boolean) => Promise<T>) {
  const keyword = await ask(false);
  return keyword.question && keyword.hits.length === 0 ? ask(true) : keyword;
}

/** `reached` counts the rows down to the keyboard's selection, which stay where they are. */
export function useHybridResults<T extends Ranked>(
  keyword: Requested<T>,
  hybrid: () => Promise<T | null>,
  reached: () => number,
): Requested<T> {
  const [hybridResults, setHybridResults] = useState<{ from: T; data: T }>();
  const latest = useRef(reached);
  latest.current = reached;
  const { data: from, loading } = keyword;
  useEffect(() => {
    if (!from?.question || loading) return;
    let current = true;
    const timer = setTimeout(async () => {
      const reply = (await hybrid().catch(() => null)) ?? from;
      if (!current) return;
      const kept = from.hits.slice(0, latest.current());
      const rest = reply.hits.filter(({ id }) => !kept.some((hit) => hit.id === id));
      setHybridResults({ from, data: { ...reply, hits: [...kept, ...rest], question: false } });
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [from, loading]);
  return hybridResults && hybridResults.from === from
    ? { ...keyword, data: hybridResults.data }
    : keyword;
}
