/** What a citation of each type needs. The server's twin is REQUIRED in records/item_types.py. */

import type { CslItem } from "./csl";

const WORK = ["title", "author", "issued"];
const NEEDS: [types: RegExp, variables: string[]][] = [
  [/^(?:document|article|manuscript|software|dataset|patent)$/, WORK],
  [/^(?:article-|paper-conference)/, [...WORK, "container-title"]],
  [/^chapter$/, [...WORK, "container-title", "publisher"]],
  [/^(?:book|thesis|report)$/, [...WORK, "publisher"]],
  [/^(?:webpage|post)/, ["title", "URL"]],
];

const NAMES: Record<string, string> = {
  author: "authors",
  issued: "date",
  URL: "web address",
  "container-title": "journal",
  "paper-conference container-title": "proceedings",
  "chapter container-title": "book title",
  "article-magazine container-title": "magazine",
  "article-newspaper container-title": "newspaper",
  "thesis publisher": "school",
  "report publisher": "institution",
};

export function missingVariables(item: CslItem): string[] {
  const needed = NEEDS.find(([types]) => types.test(item.type ?? "document"))?.[1] ?? ["title"];
  const present = { ...item, author: item.author ?? (item.type === "book" && item.editor) };
  return needed.filter((name) => !present[name as keyof CslItem]);
}

/** What people call a variable in an item of this type, if that is not its own name. */
export function nameOfVariable(variable: string, type = ""): string | undefined {
  return NAMES[`${type} ${variable}`] ?? NAMES[variable];
}

/** Such as "authors and date", or "" if nothing is missing. */
export function describeMissing(item: CslItem): string {
  const names = missingVariables(item).map((name) => nameOfVariable(name, item.type) ?? name);
  return new Intl.ListFormat("en-GB").format(names);
}
