import { readFileSync } from "node:fs";
import { JSDOM } from "jsdom";
import type { ScrapedPaper } from "../../../../extension/src/shared/model/scraped-paper";
import { wholeClaim } from "../../../../extension/src/shared/sites/citation";
import { readPage } from "../../../../extension/src/shared/sites/read-page";

const asInWorker = (paper: ScrapedPaper) => ({ ...paper, claim: wholeClaim(paper) });

export function readHtml(html: string, url: string) {
  const { paper, abstract, listed } = readPage(new JSDOM(html).window.document, url);
  return {
    paper: paper && asInWorker(paper),
    abstract,
    listed: listed.map((entry) => ({
      ...entry,
      read: () => {
        const read = entry.read();
        return { ...read, paper: asInWorker(read.paper) };
      },
    })),
  };
}

export function readFixture(name: string, url: string) {
  return readHtml(readFileSync(`tests/fixtures/pages/${name}.html`, "utf8"), url);
}

export function claimsListedIn(html: string, url: string) {
  return readHtml(html, url).listed.map((entry) => entry.read().paper.claim);
}
