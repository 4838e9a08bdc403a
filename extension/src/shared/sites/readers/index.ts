import type { Site } from "../site";
import { acl } from "./acl";
import { acm } from "./acm";
import { arxiv } from "./arxiv";
import { conferences } from "./conferences";
import { cvf } from "./cvf";
import { huggingFace } from "./hugging-face";
import { ieee } from "./ieee";
import { openReview } from "./openreview";
import { pmlr } from "./pmlr";
import { proceedings } from "./proceedings";
import { pubMed } from "./pubmed";
import { scholar } from "./scholar";

const SITES = [
  acl,
  acm,
  arxiv,
  conferences,
  cvf,
  huggingFace,
  ieee,
  openReview,
  pmlr,
  proceedings,
  pubMed,
  scholar,
];

export function siteAt(url: URL): Site | undefined {
  return SITES.find(({ host }) => host.test(url.hostname.replace(/^www\./, "")));
}
