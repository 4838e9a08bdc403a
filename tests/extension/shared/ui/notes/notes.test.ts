import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { draftOf } from "../../../../../extension/src/shared/model/drafts";
import { difference, keepBoth } from "../../../../../extension/src/shared/ui/notes/diff";
import { changesOf } from "../../../../../extension/src/shared/ui/notes/draft";
import { highlightChange } from "../../../../../extension/src/shared/ui/notes/highlight-change";
import { withTyped } from "../../../../../extension/src/shared/ui/notes/TagInput";
import { threadsOf } from "../../../../../extension/src/shared/ui/notes/threads";

const quote = { exact: "words", prefix: "some ", suffix: " here" };
const note = (id: string, fields = {}) => ({
  ...{ id, author_id: "me", space_id: "me", body: "old", tags: ["a"] },
  ...{ parent_id: null, quote: null, deleted_at: null, ...fields },
});

test.each([
  ["#rl #to read", ["rl", "to read"]],
  ["moss; kelp,\tC#\n#RL, rl", ["moss", "kelp", "C#", "RL"]],
  ["issue #5", ["issue #5"]],
  ["Club, week 3", ["Club, week 3"]],
  ["Club, week 4", ["Club", "week 4"]],
])("the tags in %j", (typed, tags) => {
  expect(withTyped([], typed, ["Club, week 3"])).toEqual(tags);
});

describe("threads", () => {
  test("run from notes on the whole paper through the text to quotes that are gone", () => {
    const notes = [note("gone", { quote }), note("late", { quote }), note("early", { quote })];
    const threads = threadsOf([...notes, note("whole")], ["early", "late"]);
    expect(threads.map(({ id }) => id)).toEqual(["whole", "early", "late", "gone"]);
  });

  test("hold replies to replies, and outlive their first note", () => {
    const notes = [note("b", { parent_id: "a" }), note("c", { parent_id: "b" })];
    expect(threadsOf(notes, [])).toEqual([{ id: "a", root: null, replies: notes }]);
  });
});

describe("saving a draft", () => {
  test("sends the text that the writer began with, not what arrived meanwhile", () => {
    const draft = { ...draftOf(note("n")), body: "mine", tags: ["b"] };
    expect(changesOf(note("n", { body: "theirs", tags: ["a", "c"] }), draft)).toEqual([
      {
        name: "note.edit",
        args: { id: "n", body: "mine", base_body: "old", add_tags: ["b"], remove_tags: ["a"] },
      },
    ]);
  });

  test("does not share again a note that was made private meanwhile", () => {
    expect(changesOf(note("n"), draftOf(note("n", { space_id: "team" })))).toEqual([]);
  });

  test.each([
    ["me", "team", ["note.edit", "note.move"]],
    ["team", "me", ["note.move", "note.edit"]],
  ])("from %s to %s shows the team only the text meant for it", (from, to, order) => {
    const before = note("n", { space_id: from });
    const changes = changesOf(before, { ...draftOf(before), body: "new", space_id: to });
    expect(changes.map(({ name }) => name)).toEqual(order);
  });
});

describe("highlighting the same words again", () => {
  const wanted = { accountId: "me", paperId: "p", quote, colour: "blue" };

  test("recolours one's own highlight", () => {
    expect(highlightChange(wanted, [note("n", { quote })]).change).toEqual({
      name: "note.edit",
      args: { id: "n", colour: "blue" },
    });
  });

  test.each([
    ["me", "team"],
    ["team", "me"],
  ])("leaves a note in %s alone when writing for %s", (space_id, spaceId) => {
    const earlier = note("n", { quote, space_id });
    expect(highlightChange({ ...wanted, spaceId }, [earlier]).change.name).toBe("note.create");
  });

  test("leaves a teammate's alone", () => {
    const theirs = note("n", { quote, author_id: "you" });
    expect(highlightChange(wanted, [theirs]).change.name).toBe("note.create");
  });
});

test.each([
  ["the bound is tight here", "the bound is loose here", ["tight"]],
  ["这个方法很好用", "这个实验很好用", ["方法"]],
  ["a a", "a a a", []],
])("a conflict marks where %s differs from %s", (text, other, marked) => {
  expect(difference(text, other).map(([from, to]) => text.slice(from, to))).toEqual(marked);
});

describe("keeping both versions", () => {
  test("repeats only the paragraph that differs", () => {
    const version = (word: string) => `First.\n\nIt is ${word}.\n\n- a\n- b`;
    expect(keepBoth(version("tight"), version("loose"))).toBe(version("tight.\n\nIt is loose"));
  });

  test("keeps every line of each, in its order", () => {
    const text = fc.array(fc.constantFrom("a", "b", "c d", "")).map((lines) => lines.join("\n"));
    const holds = (whole: string, part: string) => {
      const lines = whole.split("\n");
      let at = 0;
      return part.split("\n").every((line) => {
        if (line) at = lines.indexOf(line, at) + 1;
        return !line || at > 0;
      });
    };
    const keeps = (a: string, b: string) => holds(keepBoth(a, b), a) && holds(keepBoth(a, b), b);
    fc.assert(fc.property(text, text, keeps), { seed: 1 });
  });
});
