/** Ends a run: the network heals, every device syncs, and the invariants are checked. */

import { isDeepStrictEqual } from "node:util";
import type { Store } from "../../extension/src/shared/store";
import { Violation, wordsIn } from "./ledger";
import type { World } from "./world";

/** One device's recovery or rescue can be news to those that synced before it. */
const ROUNDS = 3;

async function everythingShown(store: Store) {
  const spaces = await store.query("spaces");
  const bin = await store.query("bin");
  const lists = [...(await store.query("lists")), ...bin.lists];
  return {
    spaces,
    members: await Promise.all(spaces.map(({ id }) => store.query("members", id))),
    notes: await store.query("notes", {}),
    binned: bin.notes,
    lists,
    entries: (await Promise.all(lists.map(({ id }) => store.query("entries", id)))).flat(),
    saved: await store.query("saved"),
    preference: [await store.query("preference", "triage")],
  };
}

type Shown = Awaited<ReturnType<typeof everythingShown>>;

/** A device learns only the aliases that it may need. */
const withoutAliases = (key: string, value: unknown) => (key === "aliases" ? undefined : value);

function checkSame(shown: Shown, expected: Shown, device: string): void {
  for (const [part, rows] of Object.entries(expected)) {
    const ours = shown[part as keyof Shown];
    for (let at = 0; at < Math.max(rows.length, ours.length); at++) {
      const [has, wanted] = [ours[at], rows[at]].map((row) => JSON.stringify(row, withoutAliases));
      if (isDeepStrictEqual(JSON.parse(has ?? "null"), JSON.parse(wanted ?? "null"))) continue;
      throw new Violation("convergence", `in ${part}, ${device} has ${has}, not ${wanted}`);
    }
  }
}

export async function judge(world: World): Promise<void> {
  for (let round = 0; round < ROUNDS; round++) {
    for (const device of world.devices) await world.drain(device);
  }
  const anywhere: string[] = [];
  const withAuthor = new Map<string, Set<string>>();
  for (const { account } of world.setup.people) {
    const fresh = await world.newDevice(account);
    await world.drain(fresh);
    const expected = await everythingShown(fresh.store);
    fresh.close();
    const own = expected.notes.filter((note) => note.author_id === account.id);
    const texts = own.flatMap((note) => [note, ...note.conflicts].map(({ body }) => body));
    for (const { store, database } of world.devices.filter((d) => d.account.id === account.id)) {
      const status = await store.query("status");
      if (status.pending > 0 || status.connection !== "online") {
        throw new Violation("convergence", `${database} is stuck: ${JSON.stringify(status)}`);
      }
      checkSame(await everythingShown(store), expected, database);
      texts.push(...(await store.query("unsent")).map(({ text }) => text));
    }
    withAuthor.set(account.id, new Set(texts.flatMap(wordsIn)));
    const binned = new Set(expected.lists.flatMap((list) => (list.deleted_at ? list.id : [])));
    const entries = expected.entries.filter(({ list_id }) => !binned.has(list_id));
    anywhere.push(...texts, ...entries.map(({ remark }) => remark));
    for (const { id, description } of expected.lists) {
      if (!binned.has(id)) anywhere.push(description);
    }
  }
  const found = new Set(anywhere.flatMap(wordsIn));
  const lost = [...world.ledger.owed].filter(
    ([word, { author, common }]) => !(common ? found : withAuthor.get(author))?.has(word),
  );
  if (lost.length > 0) throw new Violation("lost words", JSON.stringify(lost.slice(0, 10)));
  world.count("words written", world.ledger.written);
  world.count("words checked", world.ledger.owed.size);
}
