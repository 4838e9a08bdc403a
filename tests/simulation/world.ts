/** A few accounts, their devices, and what the simulation knows to be true of them. */

import { Agent, request } from "node:http";
import type { Account, Paper } from "../../extension/src/shared/model/rows";
import { clock, inTurn } from "./determinism";
import { Device, type Reply } from "./device";
import { host } from "./host";
import { Journal } from "./journal";
import { LeakCheck, type Push } from "./leak-check";
import { Ledger } from "./ledger";
import { Random } from "./random";

export interface Setup {
  url: string;
  people: { account: Account; token: string }[];
  catalogue: Paper[];
  /** Requests then really overlap, and a seed no longer repeats. */
  concurrent: boolean;
}

const DEVICES_PER_ACCOUNT = 2;
const agent = new Agent({ keepAlive: true, timeout: 2000 });

export class World {
  readonly random: Random;
  readonly ledger: Ledger;
  readonly leakCheck: LeakCheck;
  readonly journal = new Journal(() => this.operation);
  readonly devices: Device[] = [];
  /** Each account's valid token. A device may still have an older one. */
  readonly tokens = new Map<string, string>();
  backups: { name: string; operation: number; members: Set<string> }[] = [];
  operation = 0;
  private numbers = 0;

  private constructor(
    readonly seed: number,
    readonly setup: Setup,
    private readonly tally: Record<string, number>,
  ) {
    this.random = new Random(seed);
    this.ledger = new Ledger(this.random);
    this.leakCheck = new LeakCheck(this.ledger);
  }

  static async create(seed: number, tally: Record<string, number>): Promise<World> {
    const world = new World(seed, await host<Setup>("begin", { seed }), tally);
    for (const { account, token } of world.setup.people) {
      world.tokens.set(account.id, token);
      for (let count = 0; count < DEVICES_PER_ACCOUNT; count++) {
        world.devices.push(await world.newDevice(account));
      }
    }
    return world;
  }

  newDevice(account: Account): Promise<Device> {
    return new Device(this, account, this.tokens.get(account.id) as string).open();
  }

  nextNumber(): number {
    return this.numbers++;
  }

  count(event: string, times = 1): void {
    this.tally[event] = (this.tally[event] ?? 0) + times;
  }

  /** Reaches the real server, without fail. Another view's request may overtake the reply. */
  async post(path: string, push: Push, seen?: (reply: Reply) => void): Promise<Reply> {
    const exchange = async () => {
      const answer = await this.send(path, push);
      seen?.(answer);
      return answer;
    };
    if (this.setup.concurrent) return exchange();
    const reply = await inTurn(exchange);
    return inTurn(async () => reply);
  }

  private send(path: string, { token, body }: Push): Promise<Reply> {
    const headers = {
      Authorization: `Bearer ${token}`,
      "Content-Type": "application/json",
      "Simulated-Moment": `${this.seed} ${clock.read()}`,
    };
    return new Promise((resolve, reject) => {
      const url = `${this.setup.url}/api/v1${path}`;
      const outgoing = request(url, { method: "POST", headers, agent }, async (reply) => {
        const text = Buffer.concat(await reply.toArray()).toString();
        resolve({ status: reply.statusCode as number, text });
      });
      outgoing.on("error", reject).end(body);
    });
  }

  async call(accountId: string, path: string, body: object) {
    const token = this.tokens.get(accountId) as string;
    const { status, text } = await this.post(path, { token, body: JSON.stringify(body) });
    return status < 300 ? JSON.parse(text || "{}") : null;
  }

  async signIn(device: Device): Promise<void> {
    const token = this.tokens.get(device.account.id) as string;
    if (device.token === token) return;
    device.token = token;
    await device.open();
  }

  /** Lets a device send all that it has. */
  async drain(device: Device): Promise<void> {
    await this.signIn(device);
    device.flaky = false;
    await device.sync();
    device.flaky = true;
  }
}
