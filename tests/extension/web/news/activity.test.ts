import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  activities,
  isUnread,
  markSeen,
  readSeen,
} from "../../../../extension/src/web/news/activity";

const ME = { id: "me", name: "Ada", admin: false };
const at = (minute: number) => new Date(Date.UTC(2025, 6, 1, 0, minute)).toISOString();
const note = (id: string, minute: number, fields = {}) => ({
  id,
  space_id: "team",
  paper_id: `paper-${id}`,
  author_id: "bo",
  parent_id: null,
  body: "",
  hidden: false,
  mentions: [],
  posted_at: at(minute),
  ...fields,
});
const newsOf = (notes, entries = []) =>
  activities(ME, notes, entries, [{ id: "list", space_id: "team" }]);

describe("what is new", () => {
  it("makes a note unread again only for the person whom an edit mentions", () => {
    const before = newsOf([note("n", 1)]);
    const seen = markSeen(readSeen(null), before, before);
    const unreadWith = (account_id: string) =>
      isUnread(newsOf([note("n", 1, { mentions: [{ account_id, at: at(5) }] })])[0], seen);
    expect([unreadWith("me"), unreadWith("another")]).toEqual([true, false]);
  });

  it("tells mentions and replies to me from other notes, and leaves out my own and hidden ones", () => {
    const news = newsOf([
      note("mine", 1, { author_id: "me" }),
      note("reply", 2, { parent_id: "mine" }),
      note("mention", 3, { mentions: [{ account_id: "me", at: at(3) }] }),
      note("other", 4, { body: "ask @adam" }),
      note("hidden", 5, { hidden: true }),
    ]);
    expect(news.map(({ id, kind }) => [id, kind])).toEqual([
      ["other", "note"],
      ["mention", "mention"],
      ["reply", "reply"],
    ]);
  });

  it("makes one item of what a person added to a list in a day", () => {
    const added = (by: string, minute: number) => ({
      list_id: "list",
      added_by: by,
      created_at: at(minute),
    });
    const news = newsOf([], [added("bo", 2000), added("bo", 9), added("me", 8), added("bo", 7)]);
    expect(news.map(({ entries, time }) => [entries.length, time])).toEqual([
      [1, at(2000)],
      [2, at(9)],
    ]);
  });

  it("marks exactly what was opened as read, in any order", () => {
    const all = newsOf(Array.from({ length: 12 }, (_, n) => note(`n${n}`, n >> 1)));
    const property = fc.property(fc.shuffledSubarray(all), (opened) => {
      const seen = opened.reduce((before, one) => markSeen(before, [one], all), readSeen(null));
      expect(all.filter((one) => !isUnread(one, seen))).toEqual(
        all.filter((one) => opened.includes(one)),
      );
    });
    fc.assert(property, { seed: 6 });
  });

  it("shows a later note on a paper that was read as unread", () => {
    const [later, first] = newsOf([note("a", 1), note("b", 2, { paper_id: "paper-a" })]);
    expect(isUnread(later, markSeen(readSeen(null), [first], [first]))).toBe(true);
  });

  it("keeps its record small, and never brings read news back", () => {
    const all = newsOf(Array.from({ length: 2000 }, (_, n) => note(`n${n}`, n)));
    const read = all.filter((_, n) => n % 2);
    const seen = markSeen(readSeen(null), read, all);
    expect(JSON.stringify(seen).length).toBeLessThan(8000);
    expect(read.filter((one) => isUnread(one, seen))).toEqual([]);
    expect(isUnread(all[0], seen)).toBe(true);
  });
});
