import { expect, test, vi } from "vitest";
import { queryCache } from "../../../../extension/src/extension/platform/query-cache";

test("many views ask once for each change, and an equal answer is the same object", async () => {
  let names = ["a"];
  const ask = vi.fn(async () => [...names]);
  const { query, forget } = queryCache(ask);
  const [first, twin] = await Promise.all([query("tags"), query("tags")]);
  expect(twin).toBe(first);
  expect(ask).toHaveBeenCalledTimes(1);

  forget();
  expect(await query("tags")).toBe(first);
  names = ["b"];
  forget();
  expect(await query("tags")).toEqual(["b"]);
  expect(ask).toHaveBeenCalledTimes(3);
});
