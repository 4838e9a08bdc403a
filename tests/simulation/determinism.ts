/** Replaces all that would make two runs of one seed differ: ids, the clock and timing. */

import { Random } from "./random";

const START_MS = Date.UTC(2025, 0, 1);

/** Time passes only when it is read. `error` is that of the device that is acting. */
export const clock = { elapsed: 0, error: 0, read: () => START_MS + ++clock.elapsed * 10 };

globalThis.Date = class extends Date {
  constructor(time: number | string = clock.read() + clock.error) {
    super(time);
  }
} as DateConstructor;

/** Storage and the messages between tabs run on these tasks, so the clients are idle at 0. */
let tasks = 0;
const { setImmediate: later } = globalThis;
globalThis.setImmediate = ((task: (...args: unknown[]) => void, ...args: unknown[]) => {
  tasks++;
  return later(() => {
    tasks--;
    task(...args);
  });
}) as never;

const channels = new Set<Channel>();
class Channel {
  onmessage?: (event: { data: unknown }) => void;

  constructor(private readonly name: string) {
    channels.add(this);
  }

  postMessage(data: unknown): void {
    for (const other of channels) {
      if (other === this || other.name !== this.name) continue;
      setImmediate(() => channels.has(other) && other.onmessage?.({ data }));
    }
  }

  close(): void {
    channels.delete(this);
  }
}
globalThis.BroadcastChannel = Channel as never;

let order = new Random(0);
const waiting: (() => Promise<void>)[] = [];
let serving = false;

async function serve(): Promise<void> {
  serving = true;
  while (waiting.length > 0) {
    do await new Promise((resolve) => later(resolve));
    while (tasks > 0);
    await waiting.splice(order.below(waiting.length), 1)[0]();
  }
  serving = false;
}

/** Runs the work alone, once the clients are idle. The seed picks among those that wait. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    waiting.push(() => work().then(resolve, reject));
    if (!serving) serve();
  });
}

export function startAfresh(seed: number): void {
  const ids = new Random(~seed);
  crypto.getRandomValues = ((bytes: Uint8Array) => bytes.map(() => ids.below(256))) as never;
  order = new Random(seed << 16);
  clock.elapsed = 0;
}
