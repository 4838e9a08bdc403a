import { useEffect } from "preact/hooks";
import { type Requested, useRequest } from "../base/hooks";

/** How far the server is with finding papers by meaning. */
export interface MeaningStatus {
  state: "off" | "starting" | "unavailable" | "on";
  progress: number;
  pending: number;
  /** Why results are missing or incomplete. */
  notice: string | null;
}

const ASK_AGAIN_MS = 5000;

/** Like useRequest, but asks again for as long as the server's answer is still improving. */
export function useMeaning<T extends { meaning: MeaningStatus }>(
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
