/** Many real stores, each with its poke stream open. Times edits on their way to the others. */

import "fake-indexeddb/auto";
import type { Account } from "../../../extension/src/shared/model/rows";
import { openStore, type Store } from "../../../extension/src/shared/store";
import { host } from "../../simulation/host";

interface Person {
  account: Account;
  token: string;
  team: number;
  note_id: string;
  paper_id: string;
}

const { url, people, devices, edits } = await host<{
  url: string;
  people: Person[];
  devices: number;
  edits: number;
}>("begin");

const clients: { person: Person; store: Store }[] = [];
for (const person of people) {
  for (let count = 0; count < devices; count++) {
    const store = await openStore({ ...person, server: url, database: `client-${clients.length}` });
    store.listen();
    await store.sync();
    clients.push({ person, store });
  }
}

async function bodyOn(store: Store, { note_id, paper_id }: Person) {
  return (await store.query("notesOn", paper_id)).find(({ id }) => id === note_id)?.body;
}

function arrival(store: Store, author: Person, body: string): Promise<number> {
  return new Promise((resolve) => {
    const stop = store.subscribe(async () => {
      if ((await bodyOn(store, author)) !== body) return;
      stop();
      resolve(performance.now());
    });
  });
}

await host("listening");
const delays: number[] = [];
for (let edit = 0; edit < edits; edit++) {
  const { person, store } = clients[(edit * 37) % clients.length];
  const team = clients.filter((other) => other.person.team === person.team);
  const args = { id: person.note_id, base_body: await bodyOn(store, person), body: `Edit ${edit}` };
  const others = team.filter((other) => other.store !== store);
  const arrivals = others.map((other) => arrival(other.store, person, args.body));
  const start = performance.now();
  await store.mutate([{ name: "note.edit", args }]);
  for (const at of await Promise.all(arrivals)) delays.push(at - start);
  await store.sync();
}
await host("finish", { delays });
process.exit(0);
