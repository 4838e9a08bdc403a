import { expect, test } from "vitest";
import { mentioned } from "../../../../extension/src/shared/model/mentions";
// The server's tests read the same cases.
import cases from "../../../fixtures/mentions.json";

test.each(cases.texts)("%j mentions %j", (text, names) => {
  const people = cases.names.map((name) => ({ name }));
  expect(mentioned(text, people).map(({ name }) => name)).toEqual(names);
});
