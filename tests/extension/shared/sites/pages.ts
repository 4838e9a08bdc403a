import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
import { readPage } from "../../../../extension/src/shared/sites/read-page";

export function readHtml(html: string, url: string) {
  return readPage(new JSDOM(html).window.document, url);
}

export function readFixture(name: string, url: string) {
  return readHtml(readFileSync(`tests/fixtures/pages/${name}.html`, "utf8"), url);
}

export function claimsListedIn(html: string, url: string) {
  return readHtml(html, url).listed.map((entry) => entry.read().paper.claim);
}
