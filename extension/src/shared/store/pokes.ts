/** The stream on which the server says "pull now". EventSource cannot send a token in a header. */

import { retryDelay } from "./backoff";
import { type Endpoint, send } from "./http";

/** The server writes at least a comment twice in this time. Silence means a dead connection. */
const SILENCE_MS = 60_000;

async function readStream(endpoint: Endpoint, stop: AbortSignal, poked: () => void) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  stop.addEventListener("abort", hangUp);
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const response = await send(endpoint, "GET", "/sync/pokes", undefined, connection.signal);
    if (!response.body || !response.headers.get("Content-Type")?.includes("event-stream")) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const lines = (unfinished + read.value).split("\n");
      unfinished = lines.pop() ?? "";
      if (lines.some((line) => line.startsWith("data:"))) poked();
    }
  } finally {
    clearTimeout(watchdog);
    stop.removeEventListener("abort", hangUp);
    hangUp();
  }
}

/** Keeps a stream open until the function that it returns is called. */
export function listenForPokes(endpoint: Endpoint, pull: () => void): () => void {
  const stop = new AbortController();
  let failures = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const connect = async () => {
    const poked = () => {
      failures = 0;
      pull();
    };
    await readStream(endpoint, stop.signal, poked).catch(() => undefined);
    if (stop.signal.aborted) return;
    // The pull finds out what is wrong, and stands in for a stream that a proxy will not carry.
    pull();
    retry = setTimeout(connect, retryDelay(failures++));
  };
  connect();
  return () => {
    stop.abort();
    clearTimeout(retry);
  };
}
