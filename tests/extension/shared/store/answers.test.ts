import { signal } from "@preact/signals-core";
import { expect, test } from "vitest";
import { Answers } from "../../../../extension/src/shared/store/answers";

const row = (id, votes = []) => ({ id, votes, paper: { id: `paper-${id}` } });

function asking(rows) {
  const source = signal(rows);
  const answers = new Answers();
  return (next = source.value) => {
    source.value = next;
    return answers.current("rows", () => source.value);
  };
}

test("what did not change keeps its identity, wherever it moves", () => {
  const ask = asking([row("a"), row("b"), row("c")]);
  const first = ask();
  expect(ask([row("a"), row("b"), row("c")])).toBe(first);
  const next = ask([row("b"), row("a", ["ada"]), row("c")]);
  expect(next).toEqual([row("b"), row("a", ["ada"]), row("c")]);
  expect(next[0]).toBe(first[1]);
  expect(next[1].paper).toBe(first[0].paper);
});

test("a row that was found equal once is not read again", () => {
  let reads = 0;
  const counted = {
    ...row("a"),
    get votes() {
      reads++;
      return [];
    },
  };
  const ask = asking([row("a"), row("b")]);
  ask();
  ask([counted, row("b")]);
  reads = 0;
  expect(ask([counted, row("b", ["ada"])])[1].votes).toEqual(["ada"]);
  expect(reads).toBe(0);
});

test("a row that comes back after a change is shown as it is", () => {
  const plain = row("a");
  const ask = asking([row("a")]);
  ask();
  ask([plain]);
  ask([row("a", ["ada"])]);
  expect(ask([plain])).toEqual([row("a")]);
});
