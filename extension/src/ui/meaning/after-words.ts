/** Results by words show at once. A question's are blended with meaning once typing pauses. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Requested } from "../base/hooks";

/** Longer than the gap between two keys, or the order would flicker as one types. */
const PAUSE_MS = 300;

interface Ranked {
  hits: { id: string }[];
  /** These are by words alone, and meaning may well change them. */
  question?: boolean;
}

/** With nothing to show meanwhile, "no paper" would flash up before the answer. */
export async function wordsFirst<T extends Ranked>(ask: (meaning: boolean) => Promise<T>) {
  const words = await ask(false);
  return words.question && words.hits.length === 0 ? ask(true) : words;
}

/** `reached` counts the rows down to the keyboard's selection, which stay where they are. */
export function useBlended<T extends Ranked>(
  words: Requested<T>,
  blend: () => Promise<T | null>,
  reached: () => number,
): Requested<T> {
  const [blended, setBlended] = useState<{ from: T; data: T }>();
  const latest = useRef(reached);
  latest.current = reached;
  const { data: from, loading } = words;
  useEffect(() => {
    if (!from?.question || loading) return;
    let current = true;
    const timer = setTimeout(async () => {
      const reply = (await blend().catch(() => null)) ?? from;
      if (!current) return;
      const kept = from.hits.slice(0, latest.current());
      const rest = reply.hits.filter(({ id }) => !kept.some((hit) => hit.id === id));
      setBlended({ from, data: { ...reply, hits: [...kept, ...rest], question: false } });
    }, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [from, loading]);
  return blended && blended.from === from ? { ...words, data: blended.data } : words;
}
