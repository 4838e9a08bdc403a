"""Turns any way of pointing at a paper into one canonical string, "scheme:value".

The extension has a twin of `identify`. Both pass tests/fixtures/identifiers.json.
"""

import re
from collections.abc import Callable, Iterable
from urllib.parse import quote, unquote

MAX_IDENTIFIER_LENGTH = 500

_ARXIV_ID = r"\d{2}(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z-]{2,})?/\d{7}"
_ARXIV = re.compile(rf"({_ARXIV_ID})(?:v\d+)?(?:\.pdf)?", re.I | re.A)
_DOI = re.compile(r"10\.\d{4,9}/\S+", re.A)
_ACL_ID = r"\d{4}\.[a-z0-9-]+\.\d+|[a-z]\d{2}-\d{4}"
_URL = re.compile(r"(?:https?://)?(?:[^/?#@\s]*@)?([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(#.*)?", re.I)
_BARE_ADDRESS = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}/\S+", re.I)
_TRACKING = re.compile(r"(?:utm_\w*|fbclid|gclid|mc_[ce]id|casa_token|ref|referrer|via)(?:=|$)")
# Publishers put the DOI in the path, sometimes with the name of a view after it.
_DOI_IN_PATH = re.compile(
    r"/(?:doi(?:/[a-z]+)?|articles?|abstract|book|chapter|content|pdf|protocol|referenceworkentry)"
    r"/(10\.\d{4,9}/.+?)(?:\.pdf|/(?:abstract|full|meta|pdf|epdf))?$"
)
# A library's proxy puts its own name after the site's, whose dots it often turns into hyphens.
_PROXIED_HOST = re.compile(
    r"(?:0-)?([a-z0-9.-]+?[.-](?:org|com|net|gov|edu|press|cc|co|io))"
    r"\.(?=.*(?:proxy|ezp|\.oclc\.org$|\.(?:edu|(?:edu|ac)\.[a-z]{2})$))[^.]+\..+"
)
# Documents, alerts, mail filters and library proxies wrap each link in one of their own.
_FORWARDING_PATH = re.compile(r"|/(?:url|scholar_url|login|redirector/[^/]+)")
_FORWARDED = re.compile(r"(?:^|&)(?:q|q?url)=(https?(?::.+|%3A[^&]+))", re.I)
# In a single-page site, this kind of fragment names the page.
_ROUTE = re.compile(r"#[!/]+[^!/].*")
_PREPRINT_VERSION = re.compile(r"(10\.(?:1101|64898)/[\d.]+\d)v\d+(?:[.+a-z-]*)")


def _arxiv(value: str) -> str | None:
    found = _ARXIV.fullmatch(value)
    # The subject class in "math.GT/0309136" is not part of the id.
    return "arxiv:" + re.sub(r"\.[a-z-]+/", "/", found[1].lower()) if found else None


def _doi(value: str) -> str | None:
    value = value.lower()
    if not _DOI.fullmatch(value):
        return None
    if value.startswith("10.48550/arxiv."):
        return _arxiv(value.removeprefix("10.48550/arxiv."))
    versioned = _PREPRINT_VERSION.fullmatch(value)
    return "doi:" + (versioned[1] if versioned else value)


def _acl(value: str) -> str | None:
    if not re.fullmatch(_ACL_ID, value, re.I | re.A):
        return None
    return "acl:" + (value.lower() if value[0].isdigit() else value.upper())


def _shaped(scheme: str, shape: str) -> Callable[[str], str | None]:
    pattern = re.compile(shape, re.A)
    return lambda value: f"{scheme}:{value}" if pattern.fullmatch(value) else None


_SCHEMES: dict[str, Callable[[str], str | None]] = {
    "arxiv": _arxiv,
    "doi": lambda value: _doi(value) or (_from_url(value) if "doi.org/" in value else None),
    "acl": _acl,
    "openreview": _shaped("openreview", r"[\w-]{5,40}"),
    "pmlr": _shaped("pmlr", r"[vr]\d+/[^/\s]+"),
    "neurips": _shaped("neurips", r"\d{4}/[0-9a-f]{32}"),
    "cvf": _shaped("cvf", r"[^/\s]+"),
    "conference": _shaped("conference", r"(?:icml|neurips|iclr)\.cc/\d{4}/\d+"),
    "pmid": _shaped("pmid", r"\d{1,9}"),
    "s2": _shaped("s2", r"[0-9a-f]{40}"),
    "pdf": _shaped("pdf", r"[0-9a-f]{16,64}"),  # a file's fingerprint, as PDF.js gives it
    "urn": lambda value: _SCHEMES["pdf"](value.lower().partition("x-pdf:")[2]),
    "url": lambda value: _from_url(value),
}

_EARLY = r"/content(?:/[a-z]+)?/early/\d{4}/\d\d/\d\d/"
_IEEE = "url:ieeexplore.ieee.org/document/{0}"
# Each row: the hosts, a pattern for the whole path, and the identifier that its groups spell.
_SITES = [
    ("arxiv.org export.arxiv.org", r"/(?:abs|pdf|html|format|src)/(.+)", "arxiv:{0}"),
    ("ar5iv.labs.arxiv.org ar5iv.org", r"/(?:abs|pdf|html)/(.+)", "arxiv:{0}"),
    ("alphaxiv.org", r"/(?:abs|pdf|overview)/(.+)", "arxiv:{0}"),
    ("huggingface.co hf.co", r"/papers/(.+)", "arxiv:{0}"),
    ("doi.org dx.doi.org", r"/(.+)", "doi:{0}"),
    ("nature.com", r"/articles/([a-z]+\d[a-z0-9.-]*?)(?:\.pdf)?", "doi:10.1038/{0}"),
    ("proceedings.mlr.press",
     r"/([vr]\d+)/(?!index\b|assets\b)([^/.]+)(?:\.html|\.pdf|/[^/]+\.pdf)?", "pmlr:{0}/{1}"),
    ("raw.githubusercontent.com", r"/mlresearch/([vr]\d+)/[^/]+/assets/([^/]+)/[^/]+\.pdf",
     "pmlr:{0}/{1}"),
    ("aclanthology.org aclweb.org",
     r"(?:/anthology)?(?:/[A-Z]/[A-Z]\d\d)?/([^/]+?)(?:v\d)?(?:\.pdf|\.bib)?", "acl:{0}"),
    ("proceedings.neurips.cc papers.neurips.cc papers.nips.cc proceedings.nips.cc",
     r"(?:/paper_files)?/paper/(\d{4})/(?:hash|file)/([0-9a-f]{32})-.+", "neurips:{0}/{1}"),
    ("openaccess.thecvf.com", r"/content.*/(?:html|papers)/(?:[^/]+/)?([^/]+)_paper\.(?:html|pdf)",
     "cvf:{0}"),
    ("icml.cc", r"/virtual/(\d{4})/(?:poster|oral|spotlight)/(\d+)", "conference:icml.cc/{0}/{1}"),
    ("iclr.cc", r"/virtual/(\d{4})/(?:poster|oral|spotlight)/(\d+)", "conference:iclr.cc/{0}/{1}"),
    ("neurips.cc nips.cc", r"/virtual/(\d{4})/(?:loc/[^/]+/)?(?:poster|oral|spotlight)/(\d+)",
     "conference:neurips.cc/{0}/{1}"),
    ("pubmed.ncbi.nlm.nih.gov", r"/(\d+)", "pmid:{0}"),
    ("ncbi.nlm.nih.gov", r"/pubmed/(\d+)", "pmid:{0}"),
    ("semanticscholar.org", r"/(?:paper|reader)/(?:[^/]+/)?([0-9a-f]{40})", "s2:{0}"),
    ("elifesciences.org", r"/(?:articles|reviewed-preprints)/(\d+)(?:v\d+)?(?:\.pdf|/\w+)?",
     "doi:10.7554/elife.{0}"),
    # Their DOIs have had another prefix since December 2025.
    ("biorxiv.org medrxiv.org", _EARLY + r"((?:2025\.12|202[6-9]|20[3-9]\d)\.[\d.]+\d).*",
     "doi:10.64898/{0}"),
    ("biorxiv.org medrxiv.org", _EARLY + r"(\d{4}\.\d\d\.\d\d\.\d+|\d+).*", "doi:10.1101/{0}"),
    # These have no DOI in their addresses, so a paper's main page stands for all its views.
    ("ieeexplore.ieee.org", r"(?:/abstract)?/document/(\d+)(?:/\w+)?", _IEEE),
    ("ieeexplore.ieee.org", r"/iel\w+/\d+/\d+/0*(\d+)\.pdf", _IEEE),
    ("sciencedirect.com linkinghub.elsevier.com", r"/.*\bpii/(\w+)(?:/.*)?",
     "url:sciencedirect.com/science/article/pii/{0}"),
    ("pmc.ncbi.nlm.nih.gov ncbi.nlm.nih.gov", r"(?:/pmc)?/articles/(PMC\d+)(?:/.*)?",
     "url:pmc.ncbi.nlm.nih.gov/articles/{0}"),
    ("jstor.org", r"/stable/(?:pdf/)?(\d+)(?:\.pdf)?", "url:jstor.org/stable/{0}"),
]  # fmt: skip
_SITES_BY_HOST = {
    host: [(re.compile(path, re.A), form) for hosts, path, form in _SITES if host in hosts.split()]
    for row in _SITES
    for host in row[0].split()
}


def _from_site(host: str, path: str, parameters: list[str]) -> str | None:
    def parameter(*names: str) -> str:
        pairs = (pair.partition("=") for pair in parameters)
        return next((unquote(value) for name, _, value in pairs if name in names), "")

    if host == "openreview.net" and path in ("/forum", "/pdf", "/attachment"):
        return _SCHEMES["openreview"](parameter("id"))
    if host == "ieeexplore.ieee.org" and (number := parameter("arnumber")):
        return _IEEE.format(number.lstrip("0"))
    for pattern, template in _SITES_BY_HOST.get(host, ()):
        if found := pattern.fullmatch(path):
            identifier = template.format(*found.groups())
            scheme, _, value = identifier.partition(":")
            return identifier if scheme == "url" else _SCHEMES[scheme](value)
    found = _DOI_IN_PATH.search(path)
    return _doi(found[1] if found else parameter("id", "doi").removeprefix("info:doi/"))


def _without_proxy(host: str) -> str:
    proxied = _PROXIED_HOST.fullmatch(host.partition(":")[0])
    if not proxied or "." in proxied[1]:
        return proxied[1] if proxied else host
    return "-".join(part.replace("-", ".") for part in proxied[1].split("--"))


def _from_url(url: str) -> str | None:
    parts = _URL.fullmatch(url)
    if not parts:
        return None
    host = re.sub(r"^www\.|:(?:80|443)$", "", _without_proxy(parts[1].lower()))
    path, query, fragment = parts[2].rstrip("/"), parts[3] or "", parts[4] or ""
    if _FORWARDING_PATH.fullmatch(path) and (wrapped := _FORWARDED.search(query)):
        # Only a proxy leaves the link as it is, its own query included.
        is_plain = path == "/login" and "://" in wrapped[1]
        return _from_url(wrapped[1] if is_plain else unquote(wrapped[1].partition("&")[0]))
    parameters = [pair for pair in query.split("&") if pair]
    if known := _from_site(host, unquote(path), parameters):
        return known
    query = "&".join(pair for pair in parameters if not _TRACKING.match(pair))
    route = fragment.rstrip("/") if _ROUTE.fullmatch(fragment) else ""
    return f"url:{host}{path}".replace(" ", "%20") + (f"?{query}" if query else "") + route


def identify(link: str) -> str | None:
    """The identifier for a URL, a "scheme:value" string, or a bare arXiv id or DOI."""
    link = link.strip()
    if len(link) > 4 * MAX_IDENTIFIER_LENGTH or not link.isprintable():
        return None
    scheme, _, value = link.partition(":")
    scheme = scheme.lower()
    if scheme in ("http", "https"):
        found = _from_url(link) if re.match(r"//[^/]", value) else None
    elif scheme in _SCHEMES:
        found = _SCHEMES[scheme](value.strip())
    else:
        found = _arxiv(link) or _doi(link)
        if not found and _BARE_ADDRESS.fullmatch(link):
            found = _from_url(link)
    return found if found and len(found) <= MAX_IDENTIFIER_LENGTH else None


_MENTION = re.compile(
    r"""https?://[^\s<>"{}\\]+
    | \b(?:[a-z0-9-]{1,63}\.){1,4}(?:org|net|cc|com|press|co|gov)/[^\s<>"{}\\]+
    | \b10\.\d{4,9}/[^\s"{}]+
    | \b(?:arxiv|openreview|pmlr|acl|neurips|cvf|conference|pmid|s2):\ ?[\w./-]+
    | (?<![\w.])\d{4}\.\d{4,5}(?:v\d+)?(?!\w|\.\d)
    | \b[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7}\b""",
    re.I | re.X,
)
_CLOSERS = {")": "(", "]": "[", ">": "<"}


def _without_trailing_punctuation(mention: str) -> str:
    """A closing bracket stays only if it closes one inside, as in many DOIs."""
    while mention:
        last = mention[-1]
        unopened = last in _CLOSERS and mention.count(last) > mention.count(_CLOSERS[last])
        if not unopened and last not in ".,;:!?'’”。，":
            break
        mention = mention[:-1]
    return mention


def find_identifiers(text: str) -> list[str]:
    """Every identifier mentioned in a text, in order and without repeats."""
    found: dict[str, None] = {}
    for mention in _MENTION.findall(text.replace("\\_", "_")):
        if len(mention) > 4 * MAX_IDENTIFIER_LENGTH:
            continue
        mention = _without_trailing_punctuation(mention.split("](")[0])
        # After a space, as in "OpenReview: accepted", a word is prose unless it holds a digit.
        if " " in mention and not any(character.isdigit() for character in mention):
            continue
        if identifier := identify(mention):
            found[identifier] = None
    return list(found)


_ADDRESSES = {
    "arxiv": "https://arxiv.org/abs/{}",
    "doi": "https://doi.org/{}",
    "openreview": "https://openreview.net/forum?id={}",
    "pmlr": "https://proceedings.mlr.press/{}.html",
    "acl": "https://aclanthology.org/{}/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/{}/",
    "s2": "https://www.semanticscholar.org/paper/{}",
    "url": "https://{}",
}


def address_of(identifier: str) -> str | None:
    """The web page that an identifier stands for, where it spells one."""
    scheme, _, value = identifier.partition(":")
    if scheme == "doi":
        value = quote(value, safe="/:;()")  # old DOIs hold "#" and "<"
    return _ADDRESSES[scheme].format(value) if scheme in _ADDRESSES else None


def best_address(identifiers: Iterable[str]) -> str | None:
    return next(filter(None, map(address_of, identifiers)), None)
