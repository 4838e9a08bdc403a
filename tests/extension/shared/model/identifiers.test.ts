import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanUrl } from "../../../../extension/src/shared/model/identifiers";
import { identifyLink } from "../../../../extension/src/shared/model/links";
import cases from "../../../fixtures/identifiers.json";

test.each(cases)("$link is $identifier, as on the server", ({ link, identifier }) => {
  expect(identifyLink(link)).toBe(identifier);
});

test("an identifier identifies itself", () => {
  const links = fc.oneof(fc.webUrl({ withQueryParameters: true }), fc.string());
  const property = fc.property(links, (link) => {
    const identifier = identifyLink(link);
    if (identifier) expect(identifyLink(identifier)).toBe(identifier);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a kept address has no password, fragment or tracking, and is never a script", () => {
  const base = "https://me:secret@example.org/papers/";
  expect(cleanUrl("one?utm_source=mail&page=2#top", base)).toBe(
    "https://example.org/papers/one?page=2",
  );
  expect(cleanUrl("javascript:alert(1)", base)).toBeNull();
});
