import { useEffect } from "preact/hooks";

/** Calls `refresh` when the person comes back from another tab or program. */
export function useOnReturn(refresh: () => void): void {
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [refresh]);
}
