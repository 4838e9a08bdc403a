/** Each scheme's name, and the address that its value completes. */
const SCHEMES = new Map<string, [name: string, address?: string]>([
  ["arxiv", ["arXiv", "https://arxiv.org/abs/$"]],
  ["doi", ["DOI", "https://doi.org/$"]],
  ["openreview", ["OpenReview", "https://openreview.net/forum?id=$"]],
  ["pmlr", ["PMLR", "https://proceedings.mlr.press/$.html"]],
  ["acl", ["ACL Anthology", "https://aclanthology.org/$/"]],
  ["pmid", ["PubMed", "https://pubmed.ncbi.nlm.nih.gov/$/"]],
  ["s2", ["Semantic Scholar", "https://www.semanticscholar.org/paper/$"]],
  ["neurips", ["NeurIPS"]],
  ["cvf", ["CVF"]],
  ["conference", ["Conference site"]],
  ["pdf", ["PDF fingerprint"]],
  ["url", ["Web"]],
]);

export function describeIdentifier(identifier: string): {
  name: string;
  value: string;
  url?: string;
} {
  const colon = identifier.indexOf(":");
  const [scheme, value] = [identifier.slice(0, colon), identifier.slice(colon + 1)];
  const [name, address] = SCHEMES.get(scheme) ?? [scheme];
  const path = value.split("/").map(encodeURIComponent).join("/");
  return { name, value, url: address?.replace("$", () => path) };
}
