import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../shared/ui/base";

export interface Action {
  /** Does nothing while an earlier task is running, so a double click acts once. */
  run(task: () => Promise<unknown>): Promise<void>;
  busy: boolean;
  error: string | null;
}

/** Tracks one task at a time, and keeps its failure to show in place. */
export function useAction(): Action {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);

  async function run(task: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(null);
    try {
      await task();
    } catch (failure) {
      setError(messageOf(failure));
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  return { run, busy, error };
}
