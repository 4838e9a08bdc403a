import { useEffect } from "preact/hooks";
import { type Requested, useRequest } from "../base/hooks";

/** Whether the server's semantic search is ready. */
export interface SemanticStatus {
  state: "off" | "starting" | "unavailable" | "on";
  progress: number;
  pending: number;
  /** Why results are missing or incomplete. */
  notice: string | null;
  /** What an admin can do about it. Only the admin pages show it. */
  advice?: string | null;
}

const ASK_AGAIN_MS = 5000;

/** Like useRequest, but asks again for as long as the server's answer is still improving. */
export function useSemanticRequest<T extends { meaning: SemanticStatus }>(
  load: (() => Promise<T>) | null,
  inputs: unknown[],
): Requested<T> {
  const requested = useRequest(load, inputs);
  const { data, reload } = requested;
  useEffect(() => {
    if (!data || (data.meaning.state !== "starting" && !data.meaning.pending)) return;
    const timer = setInterval(() => document.hidden || reload(), ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [data]);
  return requested;
}
