import { expect, test } from "vitest";
import {
  hostOf,
  isOnSite,
  serverCandidates,
} from "../../../../extension/src/extension/platform/address";

test.each([
  [" labhost:7678 ", ["https://labhost:7678", "http://labhost:7678"]],
  ["HTTP://LabHost:7678/extension#top", ["http://labhost:7678"]],
  ["https://postil.example.org/", ["https://postil.example.org"]],
  ["[::1]:7678", ["https://[::1]:7678", "http://[::1]:7678"]],
])("the address %s means %j, and https is never given up", (typed, origins) => {
  expect(serverCandidates(typed)).toEqual(origins);
});

test.each(["", "my server", "ftp://labhost", "javascript:alert(1)", "labhost:port"])(
  "%j is refused as a server's address",
  (typed) => expect(() => serverCandidates(typed)).toThrow("not a web address"),
);

test("a site is one host, never a wildcard or a browser's own page", () => {
  const typed = ["https://www.nature.com/articles/1", "*.com", "chrome://extensions", ""];
  expect(typed.map(hostOf)).toEqual(["www.nature.com", null, null, null]);
});

test("a site's switch covers its subdomains and no namesake", () => {
  const hosts = ["arxiv.org", "export.arxiv.org", "notarxiv.org"];
  expect(hosts.map((host) => isOnSite(host, "arxiv.org"))).toEqual([true, true, false]);
});
