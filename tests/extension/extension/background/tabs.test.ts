import { afterEach, expect, test, vi } from "vitest";
import { inject } from "../../../../extension/src/extension/background/tabs";

afterEach(() => vi.unstubAllGlobals());

test.each([
  [1, true],
  [2, false],
])("after %i refusals by the browser, injecting gives %s", async (refusals, started) => {
  let left = refusals;
  const executeScript = async () => {
    if (left-- > 0) throw new Error("Cannot access contents of the page.");
    return [{ frameId: 0 }];
  };
  vi.stubGlobal("chrome", { scripting: { executeScript } });
  expect(await inject(1)).toBe(started);
});
