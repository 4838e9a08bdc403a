import { afterEach, expect, test, vi } from "vitest";
import { searchPapers } from "../../../../extension/src/extension/platform/search";
import { ApiError } from "../../../../extension/src/shared/model/api-error";

const held = { id: "held" };
const clientWhose = (request: () => Promise<unknown>) => ({
  request,
  sync: async () => {},
  query: async () => [{ paper: held }],
});

afterEach(() => vi.useRealTimers());

test("a server that never answers gives way to the papers on the device", async () => {
  vi.useFakeTimers();
  const found = searchPapers(
    clientWhose(() => new Promise(() => {})),
    "q",
    5,
  );
  await vi.runAllTimersAsync();
  expect(await found).toEqual({ query: "q", hits: [held], limited: "device" });
});

test("a query that the server refuses is reported with its reason", async () => {
  const refusing = clientWhose(() => Promise.reject(new ApiError(422, "invalid", "Too long.")));
  await expect(searchPapers(refusing, "q", 5)).rejects.toThrow("Too long.");
});
