import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { moveToGap } from "../../../../extension/src/web/lists/reorder";

const entriesAt = (positions: string[]) =>
  positions.map((position, at) => ({ list_id: "l", paper_id: "abcdefghij"[at], position }));

function orderAfter(all, changes): string {
  const moved = new Map(changes.map(({ args }) => [args.paper_id, args.position]));
  const keyOf = (entry) => `${moved.get(entry.paper_id) ?? entry.position} ${entry.paper_id}`;
  return all
    .toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
    .map(({ paper_id }) => paper_id)
    .join("");
}

describe("moving entries", () => {
  const all = entriesAt(["a0", "a1", "a2", "a3"]);

  it("rewrites only the entry that moves", () => {
    const changes = moveToGap(all, all, [all[0]], 3);
    expect(changes).toHaveLength(1);
    expect(orderAfter(all, changes)).toBe("bcad");
  });

  it("changes nothing for a drop where the entry already is, or past an end", () => {
    for (const gap of [-1, 0, 1]) expect(moveToGap(all, all, [all[0]], gap)).toEqual([]);
    expect(moveToGap(all, all, [all[3]], 5)).toEqual([]);
  });

  it("lands next to the shown neighbour when a filter hides some", () => {
    expect(orderAfter(all, moveToGap(all, [all[0], all[2]], [all[0]], 2))).toBe("bcad");
  });

  it("puts any selection into any gap, even between entries that share a key", () => {
    const rows = fc.array(fc.tuple(fc.constantFrom("a0", "a0V", "a1", "a2"), fc.boolean()), {
      maxLength: 10,
    });
    const property = fc.property(rows, fc.nat(10), (drawn, gap) => {
      const entries = entriesAt(drawn.map(([position]) => position).sort());
      const moving = entries.filter((_, at) => drawn[at][1]);
      const stays = (entry) => !moving.includes(entry);
      const wanted = [
        ...entries.slice(0, gap).filter(stays),
        ...moving,
        ...entries.slice(gap).filter(stays),
      ];
      expect(orderAfter(entries, moveToGap(entries, entries, moving, gap))).toBe(
        wanted.map(({ paper_id }) => paper_id).join(""),
      );
    });
    fc.assert(property, { seed: 6, numRuns: 500 });
  });
});
