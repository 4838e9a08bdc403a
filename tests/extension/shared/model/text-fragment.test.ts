import { expect, test } from "vitest";
import { linkToQuote } from "../../../../extension/src/shared/model/text-fragment";
import cases from "../../../fixtures/text-fragments.json";

test.each(cases)("%s[%s]%s", (prefix, exact, suffix, text) => {
  const link = linkToQuote("https://a.example/", { prefix, exact, suffix });
  expect(link).toBe(`https://a.example/${text && `#:~:text=${text}`}`);
});
