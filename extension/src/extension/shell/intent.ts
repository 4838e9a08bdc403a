import { useMemo } from "preact/hooks";
import type { Intent } from "../platform/intent";

let composeSignal = 0;

/** An intent, as the props that make PaperNotes follow it. */
export function useIntentProps(intent: Intent | null) {
  return useMemo(() => {
    if (!intent) return {};
    const { noteId, write } = intent;
    if (noteId) return { focus: { noteId, write: write ? {} : undefined } };
    return write ? { composeSignal: ++composeSignal } : {};
  }, [intent]);
}
