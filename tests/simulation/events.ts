/** What befalls devices and the server between edits. */

import { newId } from "../../extension/src/shared/model/ids";
import type { Device } from "./device";
import { host } from "./host";
import { Violation } from "./ledger";
import type { World } from "./world";

const YEAR_MS = 365 * 24 * 3600 * 1000;
const MOST_DEVICES = 10;

/** A device that loses its profile takes what only it had, so it first sends everything, and no
 * older backup is restored afterwards. What it was refused is given up knowingly. */
async function surrender(world: World, device: Device): Promise<void> {
  await world.drain(device);
  for (const { text } of await device.store.query("unsent")) world.ledger.release(text);
  world.backups = [];
}

async function restore(world: World, byHand: boolean): Promise<boolean> {
  const backup = world.random.pick(world.backups);
  if (!backup) return false;
  world.journal.add(`back to the backup made at ${backup.operation}`);
  const tokens = await host<Record<string, string>>("restore", {
    name: backup.name,
    by_hand: byHand,
  });
  for (const [accountId, token] of Object.entries(tokens)) world.tokens.set(accountId, token);
  world.leakCheck.restored(backup.members);
  return true;
}

type Event = (world: World, device: Device) => Promise<unknown>;

/** Each has its weight among all operations. One that resolves to false did not happen. */
export const EVENTS: Record<string, [number, Event]> = {
  sync: [
    14,
    async (world, device) => {
      if (device.awayUntil > world.operation) return false;
      if (world.random.happens(0.4)) await world.signIn(device);
      if (!world.setup.concurrent) {
        return device.sync([world.random.pick(device.tabs) ?? device.store]);
      }
      const online = world.devices.filter(({ awayUntil }) => awayUntil <= world.operation);
      if (world.random.happens(0.7)) return false; // so that each has more to push
      world.count("devices that synced at once", online.length);
      return world.leakCheck.whileRequestsOverlap(() =>
        Promise.all(online.map((one) => one.sync())),
      );
    },
  ],
  "two views syncing at once": [
    1,
    async (world, device) => {
      await device.open(2);
      const sync = () => device.sync(device.tabs);
      await (world.setup.concurrent ? world.leakCheck.whileRequestsOverlap(sync) : sync());
    },
  ],
  "late resend": [
    1,
    async (world) => {
      const push = world.random.pick(world.leakCheck.answered);
      if (!push) return false;
      const resend = (mutations?: []) => {
        const body = JSON.stringify({ ...JSON.parse(push.body), ...(mutations && { mutations }) });
        return world.post("/sync/push", { ...push, body }).then(({ text }) => JSON.parse(text));
      };
      const [before, after] = [await resend([]), await resend()];
      if (before.checkpoint !== after.checkpoint) throw new Violation("resend", push.body);
    },
  ],
  invitation: [
    2,
    async (world, { account, store }) => {
      const team = world.random.pick(
        (await store.query("spaces")).filter((s) => s.kind === "team"),
      );
      const guest = world.random.pick(world.setup.people)?.account.id as string;
      const role = world.random.pick(["editor", "editor", "viewer"]);
      const invitation =
        team && (await world.call(account.id, `/teams/${team.id}/invitations`, { role, days: 1 }));
      if (!invitation) return false;
      if (
        !(await world.call(guest, "/invitations/accept", { token: invitation.link.split("#")[1] }))
      )
        return false;
      world.leakCheck.members.add(`${team.id} ${guest}`);
    },
  ],
  "long absence": [
    0.3,
    async (world, device) => {
      device.awayUntil = world.operation + world.random.below(600);
    },
  ],
  "clock a year off": [
    0.2,
    async (world, device) => {
      device.clockError = world.random.happens(0.5) ? YEAR_MS : -YEAR_MS;
    },
  ],
  "storage full": [
    0.4,
    async (world, { store, account }) => {
      const [paper] = world.setup.catalogue;
      const args = { id: newId(), space_id: account.id, paper_id: paper.id, body: "no room" };
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full.", "QuotaExceededError");
      };
      const stored = await store.mutate([{ name: "note.create", args }], [paper]).then(
        () => true,
        () => false,
      );
      IDBObjectStore.prototype.put = put;
      const shown = (await store.query("notesOn", paper.id)).some(({ id }) => id === args.id);
      if (stored || shown) throw new Violation("full storage", "a change was shown as saved");
    },
  ],
  "token revoked": [
    0.2,
    async (_, device) => {
      device.token = "revoked";
      await device.open();
    },
  ],
  "another account's sign-in": [
    0.2,
    async (world, device) => {
      device.token = world.random.pick([...world.tokens.values()]) as string;
      await device.open();
      await device.sync();
    },
  ],
  "profile copied": [
    0.15,
    async (world, device) => {
      if (world.devices.length >= MOST_DEVICES) return false;
      const copy = await world.newDevice(device.account);
      await copy.writeProfile(await device.readProfile());
      world.devices.push(copy);
    },
  ],
  "profile backed up": [
    0.8,
    async (_, device) => {
      device.saved = await device.readProfile();
    },
  ],
  "profile restored": [
    0.2,
    async (world, device) => {
      if (!device.saved) return false;
      await surrender(world, device);
      await device.writeProfile(device.saved);
    },
  ],
  "profile wiped": [
    0.1,
    async (world, device) => {
      await surrender(world, device);
      await device.writeProfile({});
    },
  ],
  "server backed up": [
    0.6,
    async (world) => {
      const name = await host<string>("back_up");
      world.backups.push({
        name,
        operation: world.operation,
        members: new Set(world.leakCheck.members),
      });
    },
  ],
  "server restored": [0.25, (world) => restore(world, false)],
  "database copied back by hand": [0.25, (world) => restore(world, true)],
  "bin emptied": [0.15, () => host("empty_bin")],
  "papers merged": [
    0.1,
    (world) => {
      const ids = [0, 1].map(() => world.random.pick(world.setup.catalogue)?.id);
      return host<boolean>("merge_papers", { ids });
    },
  ],
};
