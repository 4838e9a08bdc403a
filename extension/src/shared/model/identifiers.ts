/** Turns any way of pointing at a paper into one canonical string, "scheme:value".
 *
 * links.ts adds the rules for proxies and for publishers' views of a paper. */

const MAX_LENGTH = 500;

const ARXIV =
  /^(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z-]{2,})?\/\d{7})(?:v\d+)?(?:\.pdf)?$/i;
const ADDRESS = /^(?:https?:\/\/)?(?:[^/?#@\s]*@)?([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(#.*)?/i;
const TRACKING = /^(?:utm_\w*|fbclid|gclid|mc_[ce]id|casa_token|ref|referrer|via)(?:=|$)/;
/** Publishers put the DOI in the path, sometimes with the name of a view after it. */
const DOI_IN_PATH =
  /\/(?:doi(?:\/[a-z]+)?|articles?|abstract|book|chapter|content|pdf|protocol|referenceworkentry)\/(10\.\d{4,9}\/.+?)(?:\.pdf|\/(?:abstract|full|meta|e?pdf))?$/;

const SHAPES = new Map(
  Object.entries({
    acl: /^(?:\d{4}\.[a-z\d-]+\.\d+|[a-z]\d\d-\d{4})$/i,
    openreview: /^[\w-]{5,40}$/,
    pmlr: /^[vr]\d+\/[^/\s]+$/,
    neurips: /^\d{4}\/[\da-f]{32}$/,
    cvf: /^[^/\s]+$/,
    conference: /^(?:icml|neurips|iclr)\.cc\/\d{4}\/\d+$/,
    pmid: /^\d{1,9}$/,
    s2: /^[\da-f]{40}$/,
  }),
);

/** Each row: a pattern for the host and the whole path, and the identifier that it spells. */
const ADDRESSES: [RegExp, string][] = [
  [
    /^(?:(?:export\.|ar5iv\.labs\.)?arxiv|ar5iv|alphaxiv)\.org\/(?:abs|pdf|html|format|src|overview)\/(.+)/,
    "arxiv:$1",
  ],
  [/^(?:huggingface|hf)\.co\/papers\/(.+)/, "arxiv:$1"],
  [/^(?:dx\.)?doi\.org\/(.+)/, "doi:$1"],
  [/^nature\.com\/articles\/([a-z]+\d[a-z\d.-]*?)(?:\.pdf)?$/, "doi:10.1038/$1"],
  [
    /^proceedings\.mlr\.press\/([vr]\d+\/(?!index\b|assets\b)[^/.]+)(?:\.html|(?:\/[^/]+)?\.pdf)?$/,
    "pmlr:$1",
  ],
  [
    /^raw\.githubusercontent\.com\/mlresearch\/([vr]\d+)\/[^/]+\/assets\/([^/]+)\/[^/]+\.pdf$/,
    "pmlr:$1/$2",
  ],
  [
    /^acl(?:anthology|web)\.org(?:\/anthology)?(?:\/[A-Z]\/[A-Z]\d\d)?\/([^/]+?)(?:v\d)?(?:\.pdf|\.bib)?$/,
    "acl:$1",
  ],
  [
    /^(?:proceedings|papers)\.n(?:eur)?ips\.cc(?:\/paper_files)?\/paper\/(\d{4})\/(?:hash|file)\/(\w+)-.+/,
    "neurips:$1/$2",
  ],
  [/^openaccess\.thecvf\.com\/content.*\/([^/]+)_paper\.(?:html|pdf)$/, "cvf:$1"],
  [
    /^(icml|iclr|neurips)\.cc\/virtual\/(\d{4})\/(?:loc\/[^/]+\/)?(?:poster|oral|spotlight)\/(\d+)$/,
    "conference:$1.cc/$2/$3",
  ],
  [/^(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov\/pubmed)\/(\d+)$/, "pmid:$1"],
  [/^semanticscholar\.org\/(?:paper|reader)\/(?:[^/]+\/)?(\w+)$/, "s2:$1"],
];

function arxiv(value: string): string | null {
  const id = ARXIV.exec(value)?.[1]?.toLowerCase();
  // The subject class in "math.GT/0309136" is not part of the id.
  return id ? `arxiv:${id.replace(/\.[a-z-]+\//, "/")}` : null;
}

function doi(value: string): string | null {
  const name = value.toLowerCase();
  if (!/^10\.\d{4,9}\/\S+$/.test(name)) return null;
  const [, arxivId] = name.split(/^10\.48550\/arxiv\./);
  if (arxivId !== undefined) return arxiv(arxivId);
  return `doi:${name.replace(/^(10\.(?:1101|64898)\/[\d.]+\d)v\d+[.+a-z-]*$/, "$1")}`;
}

function fromScheme(link: string): string | null {
  const [, name = "", value = ""] = /^(\w+):\s*(.*)/.exec(link) ?? [];
  const scheme = name.toLowerCase();
  if (scheme === "arxiv") return arxiv(value);
  if (scheme === "doi") return doi(value) ?? (value.includes("doi.org/") ? fromUrl(value) : null);
  if (scheme === "url") return fromUrl(value);
  if (!SHAPES.get(scheme)?.test(value)) return null;
  if (scheme !== "acl") return `${scheme}:${value}`;
  return `acl:${/^\d/.test(value) ? value.toLowerCase() : value.toUpperCase()}`;
}

export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function untracked(query: string): string {
  const kept = query.split("&").filter((pair) => pair && !TRACKING.test(pair));
  return kept.length ? `?${kept.join("&")}` : "";
}

/** In a single-page site, this kind of fragment names the page. */
function route(fragment = ""): string {
  return /^#[!/]+[^!/]/.test(fragment) ? fragment.replace(/\/+$/, "") : "";
}

function fromSite(address: string, query: string): string | null {
  if (/^openreview\.net\/(?:forum|pdf|attachment)$/.test(address)) {
    return fromScheme(`openreview:${new URLSearchParams(query).get("id") ?? ""}`);
  }
  const known = ADDRESSES.find(([pattern]) => pattern.test(address));
  if (known) return fromScheme(address.replace(...known));
  return doi(DOI_IN_PATH.exec(address)?.[1] ?? "");
}

function fromUrl(url: string): string | null {
  const [, authority, rawPath = "", query = "", fragment] = ADDRESS.exec(url) ?? [];
  if (!authority) return null;
  const host = authority.toLowerCase().replace(/^www\.|:(?:80|443)$/g, "");
  const path = rawPath.replace(/\/+$/, "");
  return (
    fromSite(host.replace(/^nips\./, "neurips.") + decoded(path), query) ??
    `url:${host}${path.replaceAll(" ", "%20")}${untracked(query)}${route(fragment)}`
  );
}

/** The identifier for a URL, a "scheme:value" string, or a bare arXiv id or DOI. */
export function identify(text: string): string | null {
  const link = text.trim();
  if (link.length > 4 * MAX_LENGTH || /\p{C}/u.test(link)) return null;
  const isAddress = /^(?:https?:\/\/[^/]|[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}\/\S+$)/i.test(link);
  const found = arxiv(link) ?? doi(link) ?? (isAddress ? fromUrl(link) : fromScheme(link));
  return found && found.length <= MAX_LENGTH ? found : null;
}

/** Whether an identifier is a paper's own, rather than the address of some page. */
export function namesPaper(identifier: string | null | undefined): identifier is string {
  return !!identifier && !identifier.startsWith("url:");
}

/** A web address fit to keep: absolute, and without anchor, password or tracking. */
export function cleanUrl(link: string | null | undefined, base: string): string | null {
  if (!link || !URL.canParse(link, base)) return null;
  const { protocol, origin, pathname, search, hash } = new URL(link, base);
  if (!/^https?:$/.test(protocol)) return null;
  return origin + pathname + untracked(search.slice(1)) + route(hash);
}
