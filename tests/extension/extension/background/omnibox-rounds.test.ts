import { afterEach, expect, test, vi } from "vitest";
import { searchInRounds } from "../../../../extension/src/extension/background/omnibox-rounds";

const found = (ids: string, fields = {}) => ({
  query: "q",
  hits: [...ids].map((id) => ({ id })),
  limited: null,
  ...fields,
});

/** Each round's time and papers, from a server whose blend takes `delay` ms. */
async function rounds(twice: boolean, keyword, hybrid, delay: number) {
  vi.useFakeTimers({ now: 0 });
  const find = async (semantic: boolean) =>
    semantic ? new Promise((done) => setTimeout(done, delay, hybrid)) : keyword;
  const seen = [];
  const reading = (async () => {
    for await (const { hits } of searchInRounds(find, twice)) {
      seen.push([Date.now(), hits.map(({ id }) => id).join("")]);
    }
  })();
  await vi.runAllTimersAsync();
  await reading;
  return seen;
}

const QUESTION = found("abcdef", { question: true });
const BLEND = found("xbyzad");

afterEach(() => vi.useRealTimers());

test.each([true, false])("words that name a paper are one round, at once", async (twice) => {
  expect(await rounds(twice, found("ab"), BLEND, 900)).toEqual([[0, "ab"]]);
});

test("in Firefox, semantic results fill the rows under the keyword ones, and repeat none", async () => {
  expect(await rounds(true, QUESTION, BLEND, 900)).toEqual([
    [0, "abc"],
    [900, "xyz"],
  ]);
});

test("if the server goes away between the rounds, the words fill the rows", async () => {
  const onDevice = found("q", { limited: "device" });
  expect((await rounds(true, QUESTION, onDevice, 900))[1]).toEqual([900, "def"]);
});

test("Chromium gets a quick blend, and the words in place of a slow one", async () => {
  expect(await rounds(false, QUESTION, BLEND, 40)).toEqual([[40, "xbyzad"]]);
  expect(await rounds(false, QUESTION, BLEND, 900)).toEqual([[150, "abcdef"]]);
});

test.each([true, false])("with no hit by words, the blend is waited for", async (twice) => {
  const none = found("", { question: true });
  expect(await rounds(twice, none, BLEND, 900)).toEqual([[900, "xbyzad"]]);
});
