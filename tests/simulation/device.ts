/** A browser profile: the real store on an IndexedDB of its own, behind an unreliable network. */

import { openDB } from "idb";
import type { Account } from "../../extension/src/shared/model/rows";
import { openStore, type Store } from "../../extension/src/shared/store";
import type { Journal } from "./journal";
import type { LeakCheck, Push } from "./leak-check";
import type { Random } from "./random";

export interface Reply {
  status: number;
  text: string;
}

/** What a device needs of the world that it is in. */
interface Environment {
  random: Random;
  journal: Journal;
  leakCheck: LeakCheck;
  nextNumber(): number;
  count(event: string): void;
  post(path: string, push: Push, seen?: (reply: Reply) => void): Promise<Reply>;
}

export type Profile = Record<string, [IDBValidKey, unknown][]>;

const page = (status: number) => new Response("<!doctype html><title>Sign in</title>", { status });
const failure = (status: number, code: string) =>
  Response.json({ error: { code, message: code } }, { status });

const WEATHER = {
  fine: 82,
  "request lost": 3,
  "reply lost after the commit": 4,
  "captive portal": 1,
  "proxy's error page after the commit": 1,
  "rate limit": 1,
  "server error": 1,
  "proxy's size limit": 2,
  "killed mid-sync": 3,
};

export class Device {
  tabs: Store[] = [];
  /** The operation at which it is next online. */
  awayUntil = 0;
  clockError = 0;
  /** With false, its requests all get through. */
  flaky = true;
  saved: Profile | null = null;
  readonly database: string;
  private killed = false;

  constructor(
    private readonly world: Environment,
    readonly account: Account,
    public token: string,
  ) {
    this.database = `device-${world.nextNumber()}`;
  }

  get store(): Store {
    return this.tabs[0];
  }

  async open(tabs = this.tabs.length || 1): Promise<this> {
    this.close();
    // Each start may find the server under another address.
    const server = `http://postil-${this.world.random.below(3)}.invalid`;
    const { account, token, database } = this;
    const options = { server, account, token, database, manual: true, fetch: this.fetch };
    this.killed = false;
    for (let count = 0; count < tabs; count++) this.tabs.push(await openStore(options));
    return this;
  }

  close(): void {
    for (const tab of this.tabs.splice(0)) tab.close();
  }

  async sync(tabs = [this.store]): Promise<void> {
    await Promise.all(tabs.map((tab) => tab.sync()));
    if (this.killed) await this.open();
  }

  async readProfile(): Promise<Profile> {
    const database = await openDB(this.database);
    const profile: Profile = {};
    for (const name of database.objectStoreNames) {
      const [keys, values] = [await database.getAllKeys(name), await database.getAll(name)];
      profile[name] = keys.map((key, at) => [key, values[at]]);
    }
    database.close();
    return profile;
  }

  async writeProfile(profile: Profile): Promise<void> {
    this.close();
    const database = await openDB(this.database);
    for (const name of database.objectStoreNames) {
      const { store, done } = database.transaction(name, "readwrite");
      store.clear();
      for (const [key, value] of profile[name] ?? [])
        store.put(value, store.keyPath ? undefined : key);
      await done;
    }
    database.close();
    await this.open();
  }

  private readonly fetch: typeof fetch = async (url, init = {}) => {
    const { random, journal, leakCheck } = this.world;
    const route = String(url).split("/").at(-1) as string;
    const message = JSON.parse(init.body as string);
    const weather = this.flaky ? random.weighted(WEATHER) : "fine";
    if (weather !== "fine") this.world.count(weather);
    if (weather === "request lost" || this.killed) throw new TypeError("Failed to fetch");
    if (weather === "captive portal") return page(random.pick([200, 401, 403, 511]) as number);
    if (weather === "rate limit") return failure(429, "rate_limited");
    if (weather === "server error") return failure(503, "unavailable");
    if (weather === "proxy's size limit" && message.mutations?.length > 1) return page(413);
    // Short pages leave devices between two pages when the other faults strike.
    if (route === "pull" && this.flaky && random.happens(0.3)) message.limit = 1 + random.below(8);

    const sent = { token: this.token, body: JSON.stringify(message) };
    const who = `${this.account.name}’s ${this.database} (${weather})`;
    const { status, text } = await this.world.post(`/sync/${route}`, sent, (reply) => {
      leakCheck.observe(route, sent, reply.status, reply.text);
      if (reply.status === 200) journal.exchange(who, route, sent.body, reply.text);
    });
    if (weather === "reply lost after the commit") throw new TypeError("Failed to fetch");
    if (weather === "proxy's error page after the commit") return page(504);
    if (weather === "killed mid-sync") {
      this.killed = true;
      for (const tab of this.tabs) tab.close();
    }
    return new Response(text, { status });
  };
}
