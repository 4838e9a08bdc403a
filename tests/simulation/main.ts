/** Usage, from host.py: node main.js FIRST_SEED WORLDS OPERATIONS_PER_WORLD */

import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { Chance } from "./chance";
import type { Device } from "./device";
import { EDITS, Person } from "./edits";
import { EVENTS } from "./events";
import { host } from "./host";
import { Violation } from "./ledger";
import { judge } from "./verdict";
import { World } from "./world";

const WEIGHTS = {
  ...EDITS,
  ...Object.fromEntries(Object.entries(EVENTS).map(([name, [weight]]) => [name, weight])),
};

let clockError = 0;
globalThis.Date = class extends Date {
  constructor(time: number | string = Date.now() + clockError) {
    super(time);
  }
} as DateConstructor;

function seedIds(seed: number): void {
  const chance = new Chance(~seed);
  crypto.getRandomValues = ((bytes: Uint8Array) => bytes.map(() => chance.below(256))) as never;
}

/** False if the chosen event could not happen just then. */
async function step(world: World): Promise<boolean> {
  const device = world.chance.pick(world.devices) as Device;
  const name = world.chance.weighted(WEIGHTS);
  clockError = device.clockError;
  if (name in EDITS) {
    await new Person(world, device)[name as keyof typeof EDITS]();
    world.count("edit");
  } else {
    if ((await EVENTS[name][1](world, device)) === false) return false;
    world.count(name);
  }
  return true;
}

async function simulate(seed: number, operations: number, tally: Record<string, number>) {
  globalThis.indexedDB = new IDBFactory();
  seedIds(seed);
  const world = await World.create(seed, tally);
  const checkWire = () => {
    if (world.wire.violations.length > 0) throw world.wire.violations[0];
  };
  try {
    while (world.operation < operations) {
      if (await step(world)) world.operation++;
      checkWire();
    }
    await judge(world);
    checkWire();
    return null;
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    return { seed, operation: world.operation, invariant: error.invariant, detail: error.message };
  } finally {
    world.count("operations", world.operation);
    for (const device of world.devices) device.close();
  }
}

const [firstSeed, worlds, operations] = process.argv.slice(2).map(Number);
const tally: Record<string, number> = {};
const violations = [];
for (let seed = firstSeed; seed < firstSeed + worlds; seed++) {
  const violation = await simulate(seed, operations, tally);
  if (violation) violations.push(violation);
  console.error(`Seed ${seed}: ${violation?.detail ?? "every invariant holds"}`);
}
await host("finish", { tally, violations });
process.exit(0);
