import { expect, test } from "vitest";
import {
  agreeable,
  bodies,
  note,
  offline,
  open,
  PAPER,
  page,
  refusal,
  verdicts,
} from "../../support/store";

const revoked = (id) => () =>
  Response.json(
    { error: { code: "signed_out", message: "", revoked_account_id: id } },
    { status: 401 },
  );

const row = { id: "l", space_id: "ada", name: "Secret plans", description: "", deleted_at: null };
const changes = [{ space_id: "ada", kind: "list", id: "l", lineage: ["c1"], row }];

async function withAListAndAnUnsentNote() {
  const opened = await open(() => page({ changes }));
  await opened.store.sync();
  await opened.store.mutate([note("unsent")], [PAPER]);
  return opened;
}

async function contents(database) {
  const { store } = await open(offline, { database });
  return [...(await store.query("lists")).map(({ name }) => name), ...(await bodies(store))];
}

test.each([
  ["a revocation clears all but unsent work", revoked("ada"), ["unsent"]],
  ["a restore clears nothing", () => refusal(401, "signed_out"), ["Secret plans", "unsent"]],
  ["another account's revocation clears nothing", revoked("bo"), ["Secret plans", "unsent"]],
])("%s", async (_, answer, left) => {
  const { store, network, database } = await withAListAndAnUnsentNote();
  network.answer = answer;

  await store.sync();

  expect(store.status()).toMatchObject({ connection: "signed_out", pending: 1 });
  expect(await contents(database)).toEqual(left);
});

test("a cleared device sends its unsent work, and pulls from the start", async () => {
  const { store, network } = await withAListAndAnUnsentNote();
  network.answer = revoked("ada");
  await store.sync();
  network.requests = [];
  network.answer = (_, { mutations }) => (mutations ? verdicts(mutations) : page({ changes }));

  await store.sync();

  const [push, pull] = network.requests.map(({ body }) => body);
  expect(push.mutations[0].args.body).toBe("unsent");
  expect(pull.cursors).toEqual({ ada: 0 });
});

test.each([
  ["online", agreeable, true, ["unsent"]],
  ["offline", offline, false, ["Secret plans", "unsent"]],
])("signing out of a session %s keeps unsent work", async (_, answer, heard, left) => {
  const { database } = await withAListAndAnUnsentNote();
  const { store, network: session } = await open(() => page(), { database, token: undefined });
  session.answer = (route) => (route === "push" ? refusal(507, "full") : page());
  await store.sync();
  session.answer = answer;

  expect(await store.signOut()).toBe(heard);
  expect(await contents(database)).toEqual(left);
});
