/** How the tabs that share a database tell each other of writes, and share one poke stream.
 *
 * Browsers allow a host six connections, and Web Locks are missing on plain http. So one tab
 * holds a lease, which it renews aloud. Should two hold it for a moment, nothing is harmed. */

import { newId } from "../model/ids";
import type { Health } from "./syncer";

const RENEW_MS = 3000;
const RENEWALS_MISSED = 3;

type Message =
  | { type: "wrote" }
  | { type: "drafted" }
  | { type: "health"; health: Health }
  | { type: "holding"; term: number; tab: string }
  | { type: "released" };

export interface TabEvents {
  wrote(): void;
  drafted(): void;
  health(health: Health): void;
  /** This tab now holds the lease. Returns what to do when it no longer does. */
  lead(): () => void;
}

export class Tabs {
  private readonly channel: BroadcastChannel;
  private readonly id = newId();
  private term = 0;
  private missed = 0;
  private timer: ReturnType<typeof setInterval> | undefined;
  private resign: (() => void) | null = null;
  private closed = false;

  constructor(
    name: string,
    private readonly events: TabEvents,
  ) {
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = ({ data }) => this.hear(data);
  }

  get leading(): boolean {
    return this.resign !== null;
  }

  tell(message: Message): void {
    if (!this.closed) this.channel.postMessage(message);
  }

  compete(): void {
    this.timer ??= setInterval(() => {
      if (this.leading) this.renew();
      else if (++this.missed >= RENEWALS_MISSED) this.claim();
    }, RENEW_MS);
    this.claim();
  }

  withdraw(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    if (!this.leading) return;
    this.stepDown();
    this.tell({ type: "released" });
  }

  close(): void {
    this.withdraw();
    this.closed = true;
    this.channel.close();
  }

  private claim(): void {
    this.term += 1;
    this.resign ??= this.events.lead();
    this.renew();
  }

  private renew(): void {
    this.tell({ type: "holding", term: this.term, tab: this.id });
  }

  private stepDown(): void {
    this.resign?.();
    this.resign = null;
  }

  private hear(message: Message): void {
    if (message.type === "wrote") this.events.wrote();
    else if (message.type === "drafted") this.events.drafted();
    else if (message.type === "health") this.events.health(message.health);
    else if (message.type === "released") {
      if (this.timer !== undefined) this.claim();
    } else {
      const { term, tab } = message;
      this.missed = 0;
      if (term > this.term || (term === this.term && tab > this.id)) this.stepDown();
      else if (this.leading) this.renew();
      this.term = Math.max(term, this.term);
    }
  }
}
