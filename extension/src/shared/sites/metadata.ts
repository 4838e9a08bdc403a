/** What a page's citation_* tags, Dublin Core tags and JSON-LD say, in that order of trust. */

import type { PageDetails } from "../model/scraped-paper";
import { splitNames } from "./fields";

export interface Metadata {
  title?: string;
  /** False if only JSON-LD gives the title, and calls the page an article or a post. */
  isScholarly?: boolean;
  /** From citation_author tags, which are more reliable than any other list. */
  authors: string[];
  otherAuthors: string[];
  abstract?: string;
  /** May be the abstract, a piece of it, or a blurb. */
  description?: string;
  details?: PageDetails;
  pdf?: string;
  /** Identifiers in any form. */
  links: string[];
}

type Work = Record<string, unknown>;

const WORK_TYPE =
  /^(?:\w*ScholarlyArticle|(?:Tech|News)?Article|CreativeWork|Thesis|Report|Chapter|BlogPosting)$/;

/** The values of each tag, by its name in lower case. */
function tagsOf(document: Document): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const attribute of ["name", "property"]) {
    // Some pages repeat every tag under `property`.
    const named = new Set(tags.keys());
    for (const meta of document.querySelectorAll<HTMLMetaElement>(`meta[${attribute}]`)) {
      const name = `${meta.getAttribute(attribute)}`
        .toLowerCase()
        .replace(/^bepress_|(?<=^dc)terms/, "");
      const content = meta.content.replace(/\s+/g, " ").trim();
      if (content && content !== "undefined" && !named.has(name))
        tags.set(name, [...(tags.get(name) ?? []), content]);
    }
  }
  return tags;
}

function worksIn(value: unknown): Work[] {
  if (Array.isArray(value)) return value.flatMap(worksIn);
  if (!value || typeof value !== "object") return [];
  const work = value as Work;
  const isWork = [work["@type"]].flat().some((type) => WORK_TYPE.test(String(type)));
  return isWork && work.author ? [work] : worksIn([work["@graph"], work.mainEntity]);
}

function linkedWork(document: Document): Work {
  for (const script of document.querySelectorAll('script[type="application/ld+json"]')) {
    try {
      const [work] = worksIn(JSON.parse(script.textContent));
      if (work) return work;
    } catch {
      // Broken JSON-LD is common, and the page's other metadata may do.
    }
  }
  return {};
}

/** A JSON-LD value is a string, a thing with a name, or a list of either. */
function strings(value: unknown): string[] {
  return [value]
    .flat()
    .map((item) => (item as Work | null)?.name ?? (item as Work | null)?.value ?? item)
    .flatMap((item) => (typeof item === "string" && item.trim() ? [item.trim()] : []));
}

export function readMetadata(document: Document): Metadata {
  const all = tagsOf(document);
  const tags = (...names: string[]) => names.map((name) => all.get(name)).find(Boolean) ?? [];
  // Only the tags about the work: others hold such things as a session's token.
  const details = [...all].filter(([name]) =>
    /^(?:citation_|prism|dc|og:|article:|date$)/.test(name),
  );
  const work = linkedWork(document);
  const prefixed = (scheme: string, name: string) => tags(name).map((id) => `${scheme}:${id}`);
  const dois = tags("citation_doi", "prism.doi", "dc.identifier");
  const creators = tags("dc.creator", "dc.contributor");
  // Dublin Core also labels pages that are no works, but those name no creator or DOI.
  const isWork = creators.length || dois.some((id) => /\b10\.\d{4}/.test(id));
  return {
    title:
      tags("citation_title")[0] ??
      (isWork ? tags("dc.title")[0] : undefined) ??
      strings(work.headline ?? work.name)[0],
    isScholarly:
      all.has("citation_title") ||
      (isWork && all.has("dc.title")) ||
      /Scholarly|Thesis|Report|Chapter/.test(`${work["@type"]}`),
    authors: tags("citation_author"),
    otherAuthors:
      [creators, strings(work.author)].find((names) => names.length) ??
      tags("citation_authors").flatMap((list) =>
        list.includes(";") ? list.split(/\s*;\s*/).filter(Boolean) : splitNames(list),
      ),
    abstract: tags("citation_abstract", "dc.abstract")[0] ?? strings(work.abstract)[0],
    description:
      tags("dc.description")[0] ?? strings(work.description)[0] ?? tags("description")[0],
    details: {
      ...Object.fromEntries(details.map(([name, [first]]) => [name, first?.slice(0, 500)])),
      datePublished: strings(work.datePublished)[0],
    },
    pdf: tags("citation_pdf_url")[0],
    links: [
      ...prefixed("arxiv", "citation_arxiv_id"),
      ...prefixed("pmid", "citation_pmid"),
      ...dois,
      ...strings([work.identifier, work.sameAs].flat()),
    ],
  };
}
