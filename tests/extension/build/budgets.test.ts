import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { enforce, measure } from "../../../extension/build/extension/budgets.mjs";

function build(sizes: Record<string, number>) {
  const all = { "content.js": 30_000, "popup.js": 59_000, ...sizes };
  const files = Object.entries(all).map(([name, size]) => [name, randomBytes(size)]);
  enforce(measure(Object.fromEntries(files), ["popup.js"]));
}

test("a build within its budgets passes", () => expect(() => build({})).not.toThrow());

test.each([
  [{ "content.js": 30_001 }, "content script"],
  [{ "on-demand/a.js": 25_000, "on-demand/b.js": 25_001 }, "on demand"],
  [{ "popup.js": 60_001 }, "popup"],
  [{ "font.woff2": 620_000 }, "package"],
])("a build with %j fails, and names the %s", (sizes, part) => {
  expect(() => build(sizes)).toThrow(part);
});
