/** Stores whose network is under the test's control. What the server makes of their requests is
 * tested against the real one, in tests/simulation and tests/browser. */

import "fake-indexeddb/auto";
import { onTestFinished } from "vitest";
import { newId } from "../../../extension/src/shared/model/ids";
import type { Change } from "../../../extension/src/shared/model/mutations";
import type { Paper } from "../../../extension/src/shared/model/rows";
import { openStore } from "../../../extension/src/shared/store";

export const ACCOUNT = { id: "ada", name: "Ada", admin: false };
export const PERSONAL = { id: "ada", kind: "personal", name: "Ada", role: "owner", cursor: 1 };

export const offline = () => Promise.reject(new TypeError("Failed to fetch"));
export const refusal = (status: number, code: string) =>
  Response.json({ error: { code, message: `Refused: ${code}.` } }, { status });

export function page(fields = {}) {
  const quiet = { epoch: "first", checkpoint: "c1", reset: false, remaining: 0 };
  const contents = { account: ACCOUNT, spaces: [PERSONAL], removed: [], changes: [] };
  return Response.json({ ...quiet, ...contents, ...fields });
}

export function verdicts(mutations, judge = (_) => null) {
  const results = mutations.map((mutation) => {
    const code = judge(mutation);
    return { id: mutation.id, ok: !code, ...(code && { error: { code, message: code } }) };
  });
  return Response.json({ results, checkpoint: "c1" });
}

export const agreeable = (route, body) =>
  route === "push"
    ? verdicts(body.mutations)
    : route === "pull"
      ? page()
      : new Response(null, { status: 204 });

export async function open(answer = offline, options = {}) {
  const network = { answer, requests: [] };
  const fetch = async (url, init) => {
    const request = { route: url.split("/").at(-1), body: init.body && JSON.parse(init.body) };
    network.requests.push(request);
    return network.answer(request.route, request.body, init);
  };
  const settings = { server: "http://lab.invalid", token: "t", account: ACCOUNT, manual: true };
  const database = options.database ?? newId();
  const store = await openStore({ ...settings, database, fetch, ...options });
  onTestFinished(() => store.close());
  return { store, network, database };
}

export function paper(id: string, fields = {}): Paper {
  const unknown = { abstract: null, venue: null, year: null, url: null, pdf_url: null };
  const plain = { authors: [], identifiers: [], appearances: [], catalogue: true, sample: false };
  return { id, title: id, ...unknown, ...plain, ...fields };
}

export const PAPER = paper("pebbles", { title: "Counting Pebbles" });

export function note(body: string, fields = {}): Change {
  const args = { id: newId(), space_id: ACCOUNT.id, paper_id: PAPER.id, body, ...fields };
  return { name: "note.create", args };
}

export const bodies = async (store) =>
  (await store.query("notes", {})).map(({ body }) => body).sort();
