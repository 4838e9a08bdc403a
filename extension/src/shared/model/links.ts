/** Identifies a link that may be proxied, forwarded, or one of a publisher's many views.
 *
 * The server's `identify` is its twin. Both pass tests/fixtures/identifiers.json. These rules are
 * apart from identifiers.ts so that the content script, which is kept small, need not load them. */

import { decoded, identify } from "./identifiers";

/** A library's proxy puts its own name after the site's, whose dots it often turns into hyphens. */
const PROXIED =
  /^(?:0-)?([a-z\d.-]+?[.-](?:org|com|net|gov|edu|press|cc|co|io))\.(?=[^/?#]*(?:proxy|ezp|\.(?:oclc\.org|edu|(?:edu|ac)\.[a-z]{2})(?![\w.-])))[^./?#]+\.[^/?#]+/;
/** Documents, alerts, mail filters and library proxies wrap each link in one of their own. */
const FORWARDED =
  /^[^/?#]+(?:\/(url|scholar_url|login|redirector\/[^/?]+))?\?(?:.*?&)??(?:q|q?url)=(https?(?::.+|%3A[^&]+))/i;
const IEEE = "url:ieeexplore.ieee.org/document/$1";

/** Each row: a pattern for an address with its query, and the link that it stands for. */
const VIEWS: [RegExp, string][] = [
  [
    /^elifesciences\.org\/(?:articles|reviewed-preprints)\/(\d+)(?:v\d+)?(?:\.pdf|\/\w+)?(?:\?.*)?$/,
    "doi:10.7554/elife.$1",
  ],
  // Their DOIs have had another prefix since December 2025.
  [
    /^(?:bio|med)rxiv\.org\/.*\/early\/[\d/]{11}((?:2025\.12|202[6-9]|20[3-9]\d)\.[\d.]+\d).*/,
    "doi:10.64898/$1",
  ],
  [/^(?:bio|med)rxiv\.org\/.*\/early\/[\d/]{11}(\d{4}\.\d\d\.\d\d\.\d+|\d+).*/, "doi:10.1101/$1"],
  // These have no DOI in their addresses, so a paper's main page stands for all its views.
  [/^ieeexplore\.ieee\.org\/.*[?&]arnumber=0*(\d+).*/, IEEE],
  [/^ieeexplore\.ieee\.org(?:\/abstract)?\/document\/(\d+).*/, IEEE],
  [/^ieeexplore\.ieee\.org\/iel\w+\/\d+\/\d+\/0*(\d+)\.pdf.*/, IEEE],
  [
    /^(?:sciencedirect|linkinghub\.elsevier)\.com\/[^?]*\bpii\/(\w+).*/,
    "url:sciencedirect.com/science/article/pii/$1",
  ],
  [
    /^(?:pmc\.)?ncbi\.nlm\.nih\.gov(?:\/pmc)?\/articles\/(PMC\d+).*/,
    "url:pmc.ncbi.nlm.nih.gov/articles/$1",
  ],
  [/^jstor\.org\/stable\/(?:pdf\/)?(\d+)(?:\.pdf)?(?:\?.*)?$/, "url:jstor.org/stable/$1"],
  [/^.*[?&](?:id|doi)=(?:info:doi\/)?(10\.\d{4,9}\/[^&#\s]+).*/, "doi:$1"],
];

function withoutProxy(address: string): string {
  return address.replace(PROXIED, (_, site: string) =>
    site.includes(".") ? site : site.replace(/--?/g, (dashes) => (dashes === "-" ? "." : "-")),
  );
}

export function identifyLink(link: string): string | null {
  const [, fingerprint] = /^(?:urn:x-)?pdf:([\da-f]{16,64})$/i.exec(link.trim()) ?? [];
  if (fingerprint) return `pdf:${fingerprint.toLowerCase()}`;
  const plain = identify(link);
  if (!plain?.startsWith("url:")) return plain;
  const address = plain.slice("url:".length);
  const [, path, wrapped] = FORWARDED.exec(address) ?? [];
  if (wrapped) {
    // Only a proxy leaves the link as it is, its own query included.
    const isPlain = path === "login" && wrapped.includes("://");
    return identifyLink(isPlain ? wrapped : decoded(wrapped.replace(/&.*/, "")));
  }
  const direct = withoutProxy(address);
  if (direct !== address) return identifyLink(`url:${direct}`);
  const view = VIEWS.find(([pattern]) => pattern.test(decoded(address)));
  return view ? identify(decoded(address).replace(...view)) : plain;
}
