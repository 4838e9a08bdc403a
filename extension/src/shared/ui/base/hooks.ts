import { createContext } from "preact";
import {
  useCallback,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "preact/hooks";
import { ApiError } from "../../model/api-error";
import type { Client, Library } from "../../model/client";
import type { Change, UndoableChange } from "../../model/mutations";
import type { Paper } from "../../model/rows";
import { toast, toastError } from "./toast";

export const ClientContext = createContext<Client | null>(null);

export function useClient(): Client {
  const client = useContext(ClientContext);
  if (!client) throw new Error("This view needs a ClientContext above it.");
  return client;
}

/** The live answer to a query, or undefined until there is one for these arguments. */
export function useQuery<K extends keyof Library>(
  name: K,
  ...args: Parameters<Library[K]>
): ReturnType<Library[K]> | undefined {
  const client = useClient();
  const key = JSON.stringify([name, args]);
  const [answer, setAnswer] = useState<{ key: string; value: ReturnType<Library[K]> }>();
  useLayoutEffect(() => {
    let asked = 0;
    let shown = 0;
    function ask() {
      const turn = ++asked;
      client.query(name, ...args).then((value) => {
        if (turn < shown) return;
        shown = turn;
        setAnswer((old) => (old?.key === key && old.value === value ? old : { key, value }));
      }, toastError);
    }
    ask();
    const unsubscribe = client.subscribe(ask);
    return () => {
      shown = Number.POSITIVE_INFINITY;
      unsubscribe();
    };
  }, [client, key]);
  return answer?.key === key ? answer.value : undefined;
}

export interface Requested<T> {
  /** The latest reply. It stays while the next one loads, so that results do not flicker. */
  data: T | undefined;
  error: Error | undefined;
  loading: boolean;
  reload(): void;
}

/** Runs `load` whenever `inputs` change. A slow reply never replaces a newer one.
 * A null `load` asks for nothing. If the server cannot be reached, it asks again once it can. */
export function useRequest<T>(load: (() => Promise<T>) | null, inputs: unknown[]): Requested<T> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ data?: T; error?: Error; loading: boolean }>({
    loading: load !== null,
  });
  useLayoutEffect(() => {
    if (!load) return setState({ loading: false });
    let current = true;
    setState(({ data }) => ({ data, loading: true }));
    load().then(
      (data) => current && setState({ data, loading: false }),
      (error) => current && setState({ error, loading: false }),
    );
    return () => {
      current = false;
    };
  }, [...inputs, load === null, attempt]);
  const reload = useCallback(() => setAttempt((last) => last + 1), []);
  useReloadWhenOnline(state.error, reload);
  return { data: state.data, error: state.error, loading: state.loading, reload };
}

function useReloadWhenOnline(error: Error | undefined, reload: () => void): void {
  const client = useContext(ClientContext);
  // Sync may work while one request keeps failing, so each further try waits longer.
  const failures = useRef(0);
  useEffect(() => {
    if (!client || !(error instanceof ApiError && error.status === 0)) return;
    let [current, timer] = [true, 0];
    const check = async () => {
      const { connection, syncing } = await client.query("status");
      if (!current || timer || syncing || connection !== "online") return;
      timer = window.setTimeout(reload, Math.min(250 * 2 ** failures.current++, 30_000));
    };
    const unsubscribe = client.subscribe(check);
    client.sync().then(check).catch(toastError);
    return () => {
      current = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [error]);
}

export type Mutate = (changes: Change[], papers?: Paper[]) => Promise<boolean>;

/** Stores changes and says whether it could. A failure is shown as a toast. */
export function useMutate(): Mutate {
  const client = useClient();
  return useCallback(
    async (changes, papers) => {
      try {
        await client.mutate(changes, papers);
        return true;
      } catch (error) {
        toastError(error);
        return false;
      }
    },
    [client],
  );
}

/** Like `useMutate`, and then says what was done in a toast that offers Undo. */
export function useUndoable() {
  const client = useClient();
  return async (said: string, changes: UndoableChange[], papers?: Paper[], undone?: () => void) => {
    try {
      const reverse = await client.mutate(changes, papers);
      toast(said, { undo: () => client.mutate(reverse, papers).then(undone) });
      return true;
    } catch (error) {
      toastError(error);
      return false;
    }
  };
}

export function useDebounced<T>(value: T, milliseconds: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
