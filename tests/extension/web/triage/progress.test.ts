// @vitest-environment jsdom
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as stored from "../../../../extension/src/web/triage/progress";
import * as moves from "../../../../extension/src/web/triage/queue";
import { scopeOf } from "../../../../extension/src/web/triage/scope";
import { resume } from "../../../../extension/src/web/triage/useTriage";
import { offline, open } from "../../support/store";

const SCOPE = { q: "venue:ICML", part: 2, parts: 3 };
const SETTINGS = { list: null, byPosition: false };
const begin = (share) => moves.withShare({ marks: new Map(), at: null, reviewing: false }, share);
const decided = (queue, ...marks) => marks.reduce((one, mark) => moves.decide(one, mark), queue);

describe("the queue", () => {
  it("returns to the reader's place after the skipped papers", () => {
    const far = decided(begin([..."abcdef"]), "seen", "skipped", "skipped", "seen");
    const second = decided(moves.toSkipped(far), "seen");
    expect([second.at, decided(second, "skipped").at]).toEqual(["c", "e"]);
  });

  it("passes no paper unseen and offers none twice, however the results change", () => {
    const share = fc.shuffledSubarray([..."abcdefghijkl"]);
    const move = fc.constantFrom(
      "seen",
      "seen",
      "skipped",
      moves.toPrevious,
      moves.toSkipped,
      moves.toUnseen,
    );
    const property = fc.property(fc.array(fc.oneof(move, move, share)), share, (steps, last) => {
      let queue = begin([..."abcdef"]);
      const judged = new Set();
      for (const step of steps) {
        const { at } = queue;
        if (Array.isArray(step)) {
          queue = moves.withShare(queue, step);
          if (at) expect(queue.at).toBe(at);
        } else if (typeof step === "function") queue = step(queue);
        else {
          judged.add(at);
          queue = moves.decide(queue, step);
        }
      }
      queue = moves.toUnseen(moves.withShare(queue, last));
      for (; queue.at; queue = moves.decide(queue, "seen")) {
        expect(judged.has(queue.at)).toBe(false);
        judged.add(queue.at);
      }
      expect(last.filter((id) => !judged.has(id))).toEqual([]);
    });
    fc.assert(property, { seed: 17, numRuns: 500 });
  });
});

describe("stored progress", () => {
  const serving = (share) => (route) =>
    route.startsWith("triage") ? Response.json({ paper_ids: share, notice: null }) : offline();

  it("keeps the marks of two tabs, in any order, until it is forgotten", async () => {
    const { store } = await open();
    const ids = Array.from({ length: 200 }, (_, at) => `paper${at}`);
    for (const half of [ids.slice(0, 100), ids.slice(100)]) {
      const queue = decided(begin(half), ...half.map(() => "seen"));
      await stored.saveProgress(store, SCOPE, SETTINGS, queue, new Map());
    }
    expect((await stored.loadMarks(store, { ...SCOPE, like: { to: "library" } })).size).toBe(200);
    await store.mutate(await stored.changesToForget(store, SCOPE));
    expect((await stored.loadMarks(store, SCOPE)).size).toBe(0);
  });

  it("resumes a share that release 0.1 stored, with its place, list and division", async () => {
    const { store, network } = await open(serving([..."efgh"]));
    const value = {
      version: 1,
      at: { index: 6, paper: "g" },
      total: 12,
      skipped: [{ index: 4, paper: "e" }],
      list: "shortlist",
    };
    await store.mutate([{ name: "preference.set", args: { id: "triage:sqgfw9", value } }]);

    const { progress, marks } = await resume(store, SCOPE);

    expect(progress).toMatchObject({ at: "g", seen: 2, total: 4, list: "shortlist" });
    expect(Object.fromEntries(marks)).toEqual({ e: "skipped", f: "seen" });
    expect(network.requests.at(-1).route).toContain("by_position=true");
  });
});

describe("shares", () => {
  it("are read from a mangled address as the nearest valid one", () => {
    expect(scopeOf(new URLSearchParams("q=x&part=9&of=4"))).toEqual({ q: "x", part: 4, parts: 4 });
    expect(scopeOf(new URLSearchParams("q=x&part=-1&of=no"))).toEqual({
      q: "x",
      part: 1,
      parts: 1,
    });
  });
});
