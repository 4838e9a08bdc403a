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
_URL = re.compile(r"(?:https?://)?(?:[^/?#@\s]*@)?([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(?:#.*)?", re.I)
_BARE_ADDRESS = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}/\S+", re.I)
_TRACKING = re.compile(r"(?:utm_\w*|fbclid|gclid|mc_[ce]id|casa_token|ref|referrer|via)(?:=|$)")
# Publishers put the DOI in the path, sometimes with the name of a view after it.
_DOI_IN_PATH = re.compile(
    r"/(?:doi(?:/[a-z]+)?|article|articles|chapter|content(?:/pdf)?)/(10\.\d{4,9}/.+?)"
    r"(?:\.pdf|/(?:abstract|full|meta|pdf|epdf))?$"
)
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
    "url": lambda value: _from_url(value),
}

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
]  # fmt: skip
_SITE_BY_HOST = {
    host: (re.compile(path, re.A), template)
    for hosts, path, template in _SITES
    for host in hosts.split()
}


def _from_site(host: str, path: str, parameters: list[str]) -> str | None:
    if host == "openreview.net" and path in ("/forum", "/pdf", "/attachment"):
        ids = [unquote(pair[3:]) for pair in parameters if pair.startswith("id=")]
        return _SCHEMES["openreview"](ids[0]) if ids else None
    if host in _SITE_BY_HOST:
        pattern, template = _SITE_BY_HOST[host]
        if found := pattern.fullmatch(path):
            scheme, _, value = template.format(*found.groups()).partition(":")
            return _SCHEMES[scheme](value)
    found = _DOI_IN_PATH.search(path)
    return _doi(found[1]) if found else None


def _from_url(url: str) -> str | None:
    parts = _URL.fullmatch(url)
    if not parts:
        return None
    host = re.sub(r"^www\.|:(?:80|443)$", "", parts[1].lower())
    path = parts[2].rstrip("/")
    parameters = [pair for pair in (parts[3] or "").split("&") if pair]
    if known := _from_site(host, unquote(path), parameters):
        return known
    query = "&".join(pair for pair in parameters if not _TRACKING.match(pair))
    return f"url:{host}{path}".replace(" ", "%20") + (f"?{query}" if query else "")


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
# Documents, alerts, mail filters and library proxies wrap each link in one of their own.
_FORWARDING = re.compile(
    r"https?://[^/?#]+/(?:url|scholar_url|login)?\?(?:[^#]*?&)?(?:q|q?url)=(https?(?::|%3A)[^&#]+)",
    re.I,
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


def _forwarded_paper(link: str) -> str | None:
    forwarding = _FORWARDING.match(link)
    target = identify(unquote(forwarding[1])) if forwarding else None
    return None if not target or target.startswith("url:") else target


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
        if identifier := _forwarded_paper(mention) or identify(mention):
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
