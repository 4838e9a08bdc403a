"""One Meilisearch index of documents."""

from collections.abc import Callable, Sequence
from typing import IO, Any

from postil_search import fields
from postil_search.conditions import NOTHING, Condition
from postil_search.meili.client import Client, MeiliError
from postil_search.request import ONE_TYPO, TWO_TYPOS, Reply, Request
from postil_search.text import STOP_WORDS

# Raise this with any change to the settings, the fields, the normaliser or the lexicon's format.
# An index of another layout is rebuilt.
LAYOUT = 5

_SETTINGS = {
    "searchableAttributes": fields.SEARCHABLE,
    "displayedAttributes": fields.DISPLAYED,
    "filterableAttributes": fields.FILTERABLE,
    "sortableAttributes": fields.SORTABLE,
    # "sort" applies only to a request that gives an order. Proximity is left to Postil's ranking.
    "rankingRules": ["words", "sort", "typo", "attribute", "citations:desc", "recency:desc"],
    "stopWords": sorted(STOP_WORDS),
    "typoTolerance": {"minWordSizeForTypos": {"oneTypo": ONE_TYPO, "twoTypos": TWO_TYPOS}},
    "pagination": {"maxTotalHits": 100_000_000},
    "faceting": {"maxValuesPerFacet": 2000},
}
# Newer releases cut a search off at 1.5 s and answer with what they have. The client gives up
# before this, and the database then answers.
_CUTOFF = {"searchCutoffMs": 10_000}
_CUTOFF_SINCE = (1, 8)
_FILTER_CHARACTERS = 1_500_000  # in one call, as release 1.5 takes only 2 MB of JSON
# A document in no scope, which says how far the index has got. No real id is this long.
_STAMP_KEY = "stamp" + "-" * 200


class Index:
    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self.name = name

    def create(self) -> None:
        settings = settings_for(self._client.version())
        self._client.wait(self._client.index(self.name).update_settings(settings).task_uid)

    def drop(self) -> None:
        self._client.api().delete_index(self.name)

    def stamp(self) -> str | None:
        """The stamp of the last write, or None if the index is gone or damaged."""
        index = self._client.index(self.name)
        try:
            stamp = dict(index.get_document(_STAMP_KEY))["stamp"]
            # A write to an index that has just been lost makes a new one, with no settings.
            is_set_up = index.get_filterable_attributes()
        except MeiliError as error:
            if error.is_damage or error.code in ("index_not_found", "document_not_found"):
                return None
            raise
        return str(stamp) if is_set_up else None

    def size(self) -> int:
        """The number of rows, some of which may have several documents."""
        first_documents = {"filter": "earlier IS EMPTY", "limit": 0}
        return int(self._client.index(self.name).search("", first_documents)["estimatedTotalHits"])

    def start_adding(self, lines: IO[bytes]) -> int:
        """Takes a document a line, as JSON, and returns the task's id."""
        streamed: Any = lines
        index = self._client.index(self.name)
        return index.add_documents_raw(streamed, "key", "application/x-ndjson").task_uid

    def start_removing(self, condition: Condition) -> int:
        return self._client.index(self.name).delete_documents(filter=condition.render()).task_uid

    def wait(self, tasks: Sequence[int], meanwhile: Callable[[], object] = bool) -> None:
        for task in tasks:
            self._client.wait(task, meanwhile)

    def fetch(self, requests: Sequence[Request]) -> list[Reply]:
        """Answers all the requests in one round trip, unless they list very many ids."""
        queries = [self._query(item) for item in requests if item.condition is not NOTHING]
        results = iter(self._search(queries) if queries else [])
        return [
            Reply() if request.condition is NOTHING else _reply(request, next(results))
            for request in requests
        ]

    def _search(self, queries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        half = len(queries) // 2
        if half and sum(len(query["filter"]) for query in queries) > _FILTER_CHARACTERS:
            return self._search(queries[:half]) + self._search(queries[half:])
        results: list[dict[str, Any]] = self._client.api().multi_search(queries)["results"]
        return results

    def _query(self, request: Request) -> dict[str, Any]:
        query = {
            "indexUid": self.name,
            "q": request.text(),
            "matchingStrategy": request.strategy,
            "filter": request.condition.render(),
            "limit": request.limit,
            "offset": request.offset,
            "sort": request.order or None,
            "facets": request.facets or None,
            "attributesToRetrieve": ["id"] if request.ids_only else ["*"],
        }
        if request.fields != fields.SEARCHABLE:
            query["attributesToSearchOn"] = request.fields
        return query


def stamp_document(stamp: str) -> bytes:
    return f'{{"key":"{_STAMP_KEY}","stamp":"{stamp}"}}\n'.encode()


def settings_for(version: str) -> dict[str, Any]:
    has_cutoff = tuple(map(int, version.split(".")[:2])) >= _CUTOFF_SINCE
    return {**_SETTINGS, **(_CUTOFF if has_cutoff else {})}


def index_names(client: Client) -> list[str]:
    listing: Any = client.api().get_raw_indexes({"limit": 10_000})
    return [index["uid"] for index in listing["results"]]


def _reply(request: Request, result: dict[str, Any]) -> Reply:
    return Reply(
        # When every word is required, the estimate is the size of a bitmap, and exact.
        total=result["estimatedTotalHits"],
        ids=[hit["id"] for hit in result["hits"]],
        entries=[] if request.ids_only else list(map(fields.from_fields, result["hits"])),
        facets=result.get("facetDistribution") or {},
    )
