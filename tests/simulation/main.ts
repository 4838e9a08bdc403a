/** Usage, from host.py: node main.js FIRST_SEED WORLDS OPERATIONS_PER_WORLD */

import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { clock, startAfresh } from "./determinism";
import type { Device } from "./device";
import { EDITS, Person } from "./edits";
import { EVENTS } from "./events";
import { host } from "./host";
import { judge } from "./invariants";
import { Violation, wordsIn } from "./ledger";
import { World } from "./world";

const WEIGHTS = {
  ...EDITS,
  ...Object.fromEntries(Object.entries(EVENTS).map(([name, [weight]]) => [name, weight])),
};

/** False if the chosen event could not happen just then. */
async function step(world: World): Promise<boolean> {
  const device = world.random.pick(world.devices) as Device;
  const name = world.random.weighted(WEIGHTS);
  clock.error = device.clockError;
  if (name in EDITS) {
    await new Person(world, device)[name as keyof typeof EDITS]();
    world.count("edit");
  } else {
    if ((await EVENTS[name][1](world, device)) === false) return false;
    world.count(name);
    if (name !== "sync") world.journal.add(`${name} (${device.database})`);
  }
  return true;
}

async function simulate(seed: number, operations: number, tally: Record<string, number>) {
  globalThis.indexedDB = new IDBFactory();
  startAfresh(seed);
  const world = await World.create(seed, tally);
  const checkWire = () => {
    if (world.leakCheck.violations.length > 0) throw world.leakCheck.violations[0];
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
    const [word] = wordsIn(error.message);
    const traced = word && ["lost words", "privacy"].includes(error.invariant);
    const detail = traced ? `${error.message}\n${world.journal.historyOf(word)}` : error.message;
    return { seed, operation: world.operation, invariant: error.invariant, detail };
  } finally {
    world.count("operations", world.operation);
    digests.push(world.journal.digest());
    for (const device of world.devices) device.close();
  }
}

const [firstSeed, worlds, operations] = process.argv.slice(2).map(Number);
const tally: Record<string, number> = {};
const violations = [];
const digests: string[] = [];
for (let seed = firstSeed; seed < firstSeed + worlds; seed++) {
  const violation = await simulate(seed, operations, tally);
  if (violation) violations.push(violation);
  console.error(`Seed ${seed}: ${violation?.detail ?? "every invariant holds"}`);
}
await host("finish", { tally, violations, digests });
process.exit(0);
