"""One Meilisearch index of documents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from postil_search.conditions import NOTHING, Condition
from postil_search.documents import IndexedText
from postil_search.features import OPENING_FIELDS
from postil_search.meili.client import Client, MeiliError

# Raise this with any change to the settings, the fields, the normaliser or the lexicon's format.
# An index of another layout is rebuilt.
LAYOUT = 1

BY_TITLE = tuple(f"{name}:asc" for name in OPENING_FIELDS)
RECENT = ("recency:desc",)
RECENT_THEN_BY_TITLE = (*RECENT, *BY_TITLE)
FACETS = ("venues", "years")

_SETTINGS = {
    # Nothing is searched as text, but an empty list would mean every field.
    "searchableAttributes": ["stamp"],
    "displayedAttributes": list(IndexedText.__slots__),
    "filterableAttributes": ["key", "shelves", "features", *FACETS, *OPENING_FIELDS],
    "sortableAttributes": ["recency", *OPENING_FIELDS],
    "rankingRules": ["sort"],
    "pagination": {"maxTotalHits": 100_000_000},
    "faceting": {"maxValuesPerFacet": 2000},
}
# A document on no scope, which says how far the index has got. No real id is this long.
_STAMP_ID = "stamp" + "-" * 64


@dataclass(frozen=True)
class Request:
    condition: Condition
    limit: int
    offset: int = 0
    order: tuple[str, ...] = ()
    facets: bool = False
    ids_only: bool = False


@dataclass
class Reply:
    total: int = 0
    ids: list[str] = field(default_factory=list)
    entries: list[IndexedText] = field(default_factory=list)
    facets: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def is_partial(self) -> bool:
        return self.total > len(self.entries)


class Index:
    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self.name = name
        self._path = f"/indexes/{name}"

    def create(self) -> None:
        self._client.call("POST", "/indexes", {"uid": self.name, "primaryKey": "id"})
        self.wait([self._client.start("PATCH", f"{self._path}/settings", _SETTINGS)])

    def drop(self) -> None:
        self._client.call("DELETE", self._path)

    def stamp(self) -> str | None:
        """The stamp of the last write, or None if the index or its settings are gone."""
        try:
            stamp = self._client.call("GET", f"{self._path}/documents/{_STAMP_ID}")["stamp"]
            # A write to an index that has just been lost makes a new one, with no settings.
            is_set_up = self._client.call("GET", f"{self._path}/settings/filterable-attributes")
        except MeiliError as error:
            if error.code in ("index_not_found", "document_not_found"):
                return None
            raise
        return str(stamp) if is_set_up else None

    def size(self) -> int:
        return int(self._client.call("GET", f"{self._path}/stats")["numberOfDocuments"]) - 1

    def start_adding(self, documents: Sequence[object], stamp: str) -> int:
        marker = {"id": _STAMP_ID, "stamp": stamp}
        return self._client.start("POST", f"{self._path}/documents", [*documents, marker])

    def start_removing(self, ids: Sequence[str]) -> int:
        return self._client.start("POST", f"{self._path}/documents/delete-batch", ids)

    def wait(self, tasks: Sequence[int]) -> None:
        for task in tasks:
            self._client.wait(task)

    def fetch(self, requests: Sequence[Request]) -> list[Reply]:
        """Answer all the requests in one round trip."""
        queries = [self._query(item) for item in requests if item.condition is not NOTHING]
        body = {"queries": queries}
        results = iter(
            self._client.call("POST", "/multi-search", body)["results"] if queries else []
        )
        return [
            Reply() if request.condition is NOTHING else _reply(request, next(results))
            for request in requests
        ]

    def _query(self, request: Request) -> dict[str, Any]:
        return {
            "indexUid": self.name,
            "filter": request.condition.render(),
            "limit": request.limit,
            "offset": request.offset,
            "sort": request.order or None,
            "facets": FACETS if request.facets else None,
            "attributesToRetrieve": ["id"] if request.ids_only else ["*"],
        }


def index_names(client: Client) -> list[str]:
    return [index["uid"] for index in client.call("GET", "/indexes?limit=10000")["results"]]


def _reply(request: Request, result: dict[str, Any]) -> Reply:
    return Reply(
        # With no text to search, the estimate is the size of a bitmap, and exact.
        total=result["estimatedTotalHits"],
        ids=[hit["id"] for hit in result["hits"]],
        entries=[] if request.ids_only else [IndexedText(**hit) for hit in result["hits"]],
        facets=result.get("facetDistribution") or {},
    )
