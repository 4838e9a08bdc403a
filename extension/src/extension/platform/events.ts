/** What the background worker tells open pages has changed. They ask for the rest. */
export type Topic = "library" | "setup" | "tabs";

const TOPICS: Topic[] = ["library", "setup", "tabs"];
/** Browsers stop a worker after 30 idle seconds, and with it the stream of live changes. */
const KEEP_AWAKE_MS = 20_000;
const RECONNECT_MS = 250;

const listeners = new Set<{ topic: Topic; call: () => void }>();
let connected = false;

function emit(topic: Topic): void {
  for (const listener of [...listeners]) if (listener.topic === topic) listener.call();
}

function connect(): void {
  const port = chrome.runtime.connect();
  const keepAwake = setInterval(() => port.postMessage(null), KEEP_AWAKE_MS);
  port.onMessage.addListener(emit);
  port.onDisconnect.addListener(() => {
    clearInterval(keepAwake);
    setTimeout(() => {
      connect();
      TOPICS.forEach(emit);
    }, RECONNECT_MS);
  });
}

/** Returns the way to stop listening. */
export function onWorkerEvent(topic: Topic, call: () => void): () => void {
  if (!connected) connect();
  connected = true;
  const listener = { topic, call };
  listeners.add(listener);
  return () => listeners.delete(listener);
}
