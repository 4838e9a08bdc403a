"""One source's account of a paper, checked and ready to store, and how several become one."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from textwrap import wrap
from typing import Any

from postil.records.identifiers import identify
from postil.records.record import Csl, PaperRecord
from postil.records.venues import venue_of
from postil_search.text import normalise

MAX_TITLE_LENGTH = 2_000
MAX_ABSTRACT_LENGTH = 50_000
MAX_AUTHORS = 6_000  # physics papers pass 5,000
MAX_FIELD_LENGTH = 2_000
MAX_LINKS = 50
MAX_CSL_LENGTH = 1_000_000  # as JSON, with room for the parts of MAX_AUTHORS names
_OPENING_CHARACTERS = 80

# PostgreSQL stores no NUL, and UTF-8 has no lone surrogate.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.I)
_PREPRINT_SERVER = re.compile(
    r"\b(?:\w*[ra]xiv|corr(?!\.)|ssrn|preprints?|research square|^submitted to)\b", re.I
)
# bioRxiv and medRxiv, Research Square, SSRN, OSF, Preprints.org, ChemRxiv, TechRxiv and Authorea.
_PREPRINT_DOI = re.compile(
    r"doi:10\.(?:1101/[\d.]+$|(?:64898|21203|2139|312\d\d|20944|26434|36227|22541)/)"
)
_WITHOUT_VENUE = ("book", "thesis", "report")
_ACL_DOI = "doi:10.18653/v1/"
_CONFERENCES = {"icml.cc": "ICML", "neurips.cc": "NeurIPS", "iclr.cc": "ICLR"}


class UnusableRecordError(ValueError):
    """Its message is a clause that says why."""


@dataclass(slots=True)
class Version:
    title: str | None = None
    authors: list[str] = field(default_factory=list)
    abstract: str | None = None
    venue: str | None = None
    year: int | None = None
    url: str | None = None
    pdf_url: str | None = None
    identifiers: list[str] = field(default_factory=list)
    citation_key: str | None = field(default=None, compare=False)
    csl: Csl = field(default_factory=dict)
    citation_count: int | None = None
    corrected: bool = False  # an admin's word, which outranks every source
    withdrawn: list[str] = field(default_factory=list)  # identifiers that an admin struck out
    misfiled: bool = field(default=False, compare=False)  # an admin changed its venue or year
    id: str = field(default="", compare=False)

    @property
    def heading(self) -> str:
        """Not `textwrap.shorten`, which leaves nothing of a text with no spaces, as in Chinese."""
        if self.title:
            return self.title
        first, *rest = wrap(self.abstract or "", _OPENING_CHARACTERS - 1) or ["Untitled"]
        return f"{first}…" if rest else first

    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in VERSION_FIELDS}

    @classmethod
    def from_columns(cls, columns: Mapping[str, Any]) -> "Version":
        return cls(**{name: columns[name] for name in VERSION_FIELDS if name in columns})

    @property
    def published_as(self) -> set[str]:
        return {one for one in self.identifiers if one.startswith(("arxiv:", "doi:"))}

    @property
    def dois(self) -> set[str]:
        """Those that a publisher gave it, and not a preprint server."""
        dois = (one for one in self.identifiers if one.startswith("doi:"))
        return {one for one in dois if not _PREPRINT_DOI.match(one)}

    @property
    def is_preprint(self) -> bool:
        if self.venue:
            return bool(_PREPRINT_SERVER.search(self.venue)) or self.csl.get("type") == "article"
        if self.dois or self.csl.get("type") in _WITHOUT_VENUE:
            return False
        return bool(self.published_as) or self.csl.get("type") == "article"

    @property
    def is_published(self) -> bool:
        placed = self.venue or self.csl.get("type") in _WITHOUT_VENUE
        return bool(self.title and placed) and not self.is_preprint

    def adds_to(self, other: "Version") -> bool:
        """Whether it says anything that the other does not."""
        return (
            any((said := getattr(self, name)) and said != getattr(other, name) for name in _PLAIN)
            or not set(self.identifiers) <= set(other.identifiers)
            or not self.csl.items() <= other.csl.items()
        )


VERSION_FIELDS = tuple(one.name for one in fields(Version))
TEXT_FIELDS = ("title", "authors", "abstract", "venue", "year", "url", "pdf_url")
_PLAIN = (*TEXT_FIELDS, "citation_key", "citation_count")
STORED_FIELDS = (*_PLAIN, "csl")


def storable(text: str) -> str:
    return text if text.isascii() and "\x00" not in text else _UNSTORABLE.sub("", text)


def _text(value: str | None, what: str, limit: int = MAX_FIELD_LENGTH) -> str | None:
    if value and len(value) > limit:
        raise UnusableRecordError(f"its {what} is longer than {limit:,} characters")
    return storable(value).strip() or None if value else None


def web_link(value: str | None) -> str | None:
    """Only web addresses are kept: they become links, and file paths are nobody's business."""
    if not value or len(value) > MAX_FIELD_LENGTH or not _WEB_ADDRESS.match(value.strip()):
        return None
    return storable(value).strip()


def _csl(csl: Csl) -> Csl:
    if csl and len(json.dumps(csl, ensure_ascii=False)) > MAX_CSL_LENGTH:
        raise UnusableRecordError(f"its citation is longer than {MAX_CSL_LENGTH:,} characters")
    for name, value in csl.items():
        if isinstance(value, str):
            _text(value, f"{name} field", MAX_ABSTRACT_LENGTH)
    return dict(csl)


def _identifiers(record: PaperRecord) -> list[str]:
    links = (record.url, record.pdf_url, *record.links[:MAX_LINKS])
    found = {identifier for link in links if link and (identifier := identify(link))}
    twins = [identify("acl:" + one[len(_ACL_DOI) :]) for one in found if one.startswith(_ACL_DOI)]
    return sorted(found.union(filter(None, twins)))


def version_of(record: PaperRecord) -> Version:
    if len(record.authors) > MAX_AUTHORS:
        raise UnusableRecordError(f"it has more than {MAX_AUTHORS:,} authors")
    version = Version(
        title=_text(record.title, "title", MAX_TITLE_LENGTH),
        authors=[name for author in record.authors if (name := _text(author, "author"))],
        abstract=_text(record.abstract, "abstract", MAX_ABSTRACT_LENGTH),
        venue=_text(record.venue, "venue"),
        year=record.year if record.year and 0 < record.year < 3000 else None,
        url=web_link(record.url),
        pdf_url=web_link(record.pdf_url),
        identifiers=_identifiers(record),
        citation_key=_text(record.citation_key, "citation key"),
        csl=_csl(record.csl),
        citation_count=record.citation_count,
    )
    if not (version.title or version.abstract or version.identifiers):
        raise UnusableRecordError("it has no title, abstract, identifier or web address")
    for identifier in version.identifiers:
        if identifier.startswith("conference:") and not version.venue:
            site, year, _ = identifier.removeprefix("conference:").split("/")
            version.venue, version.year = _CONFERENCES[site], int(year)
    return version


@lru_cache(maxsize=1024)
def venue_key(venue: str | None) -> str:
    return normalise(venue_of(venue) or "")


def _authority(version: Version) -> tuple[Any, ...]:
    """Judged on content, so that the order of imports does not decide what a paper shows."""
    return (
        bool(version.title and version.abstract),
        bool(version.venue and not version.is_preprint),
        bool(version.title) + bool(version.authors) + bool(version.abstract),
        -(version.year or 3000),  # a paper is known by where it first appeared
        sum(not one.startswith("url:") for one in version.identifiers),
    )


def by_authority(versions: Sequence[Version]) -> list[Version]:
    """Best first. Given oldest first, the newer of two equals wins, as it is an update."""
    if len(versions) < 2:
        return list(versions)
    published = any(one.is_published for one in versions)
    return sorted(
        versions,
        key=lambda one: (one.corrected, not (published and one.is_preprint), _authority(one)),
    )[::-1]


def one_publication(a: Version, b: Version) -> bool:
    """Whether two versions of a paper are cited alike. A preprint and its article are not."""
    if a.dois and b.dois:
        return not a.dois.isdisjoint(b.dois)
    if a.venue and b.venue:
        one_year = a.year == b.year or not (a.year and b.year) or a.corrected or b.corrected
        both_preprints = a.is_preprint and b.is_preprint
        return venue_key(a.venue) == venue_key(b.venue) and (one_year or both_preprints)
    return not (a.is_published and b.is_preprint) and not (a.is_preprint and b.is_published)


def combine(versions: Sequence[Version]) -> Version:
    """Each field from the first version that has it, and every identifier.

    Where and when it appeared is never pieced together from different publications.
    """
    whole = replace(versions[0])
    for version in versions[1:]:
        same = one_publication(whole, version)
        for name in _PLAIN:
            # What an admin emptied stays empty.
            kept = getattr(whole, name) or (whole.corrected and name in TEXT_FIELDS)
            if not kept and (same or name not in ("venue", "year")):
                setattr(whole, name, getattr(version, name))
        if same:
            whole.csl = version.csl | whole.csl
    identifiers = {one for version in versions for one in version.identifiers}
    whole.withdrawn = sorted({one for version in versions for one in version.withdrawn})
    whole.identifiers = sorted(identifiers.difference(whole.withdrawn))
    return whole


def agreed(versions: Sequence[Version]) -> Version:
    """Only what all of them say alike. A title or abstract that differs only in form is given
    in its normalised form."""
    if len(versions) < 2:
        return versions[0] if versions else Version()
    first, *others = versions
    identifiers = set(first.identifiers).intersection(*(one.identifiers for one in others))
    whole = Version(identifiers=sorted(identifiers))
    for name in STORED_FIELDS:
        said = [getattr(one, name) for one in versions]
        if name in ("title", "abstract") and len(set(said)) > 1:
            said = [normalise(text or "") or None for text in said]
        if all(one == said[0] for one in said):
            setattr(whole, name, said[0])
    return whole


def publications(versions: Sequence[Version]) -> list[Version]:
    """Given best first, one for each publication, however many sources describe it."""
    groups: list[list[Version]] = []
    for version in [one for one in versions if not one.misfiled] or versions:
        group = next((one for one in groups if one_publication(combine(one), version)), None)
        if group is None:
            groups.append(group := [])
        group.append(version)
    return [combine(group) for group in groups]
