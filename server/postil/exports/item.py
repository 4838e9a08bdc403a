"""A paper with all that an export may say about it."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from postil.records.csl import to_csl
from postil.records.identifiers import address_of, identify
from postil.records.record import Csl, PaperRecord

OPENING_WORDS = 10


@dataclass(frozen=True)
class ExportedNote:
    id: str
    body: str
    author: str
    created_at: datetime
    updated_at: datetime
    team: str | None = None
    parent_id: str | None = None
    tags: list[str] = field(default_factory=list)
    quote: dict[str, str] | None = None
    source: dict[str, Any] | None = None
    link: str = ""  # to its place in Postil's web app


@dataclass(frozen=True)
class Item:
    key: str
    paper: PaperRecord  # its links are canonical identifiers
    page: str = ""  # in Postil's web app
    status: str | None = None
    tags: list[str] = field(default_factory=list)
    remark: str = ""
    notes: list[ExportedNote] = field(default_factory=list)

    @cached_property
    def csl(self) -> Csl:
        return to_csl(self.paper, self.paper.links)

    def identifier(self, scheme: str) -> str | None:
        values = (link.partition(":") for link in self.paper.links)
        return next((value for found, _, value in values if found == scheme), None)

    def other_identifiers(self, *written: str) -> list[str]:
        """Those that neither the URL nor the first of each written scheme gives."""
        given = {identify(self.url or ""), *(f"{one}:{self.identifier(one)}" for one in written)}
        return [link for link in self.paper.links if link not in given]

    @property
    def keywords(self) -> str:
        """Semicolons part the tags where one has a comma in it."""
        has_comma = any("," in tag for tag in self.tags)
        return (
            "".join(f"{tag}; " for tag in self.tags).strip() if has_comma else ", ".join(self.tags)
        )

    @property
    def url(self) -> str | None:
        return self.paper.url or next(filter(None, map(address_of, self.paper.links)), None)

    @property
    def label(self) -> str:
        """The title, or what stands in for one."""
        words = (self.paper.abstract or "").split()
        opening = " ".join(words[:OPENING_WORDS]) + ("…" if len(words) > OPENING_WORDS else "")
        return self.paper.title or opening or self.url or self.key
