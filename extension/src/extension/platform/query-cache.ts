import type { Client } from "../../shared/model/client";

type Query = (...question: unknown[]) => Promise<unknown>;

/** Every note on show asks the same few questions at each change. This sends one message for
 * each question, and hands back the old object if the answer is equal, so nothing is redrawn. */
export function queryCache(ask: Client["query"]): { query: Client["query"]; forget(): void } {
  let current = new Map<string, Promise<unknown>>();
  let previous = current;

  async function answer(key: string, question: unknown[]): Promise<unknown> {
    const earlier = previous.get(key)?.catch(() => undefined);
    const [old, fresh] = await Promise.all([earlier, (ask as Query)(...question)]);
    return JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh;
  }

  const query: Query = (...question) => {
    const key = JSON.stringify(question);
    const shared = current.get(key) ?? answer(key, question);
    current.set(key, shared);
    return shared;
  };

  return {
    query: query as Client["query"],
    forget() {
      if (current.size > 0) previous = current;
      current = new Map();
    },
  };
}
