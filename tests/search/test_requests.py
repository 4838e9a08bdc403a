"""Meilisearch and the search in memory give one answer to a request."""

from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil_search import fields, id_lists
from postil_search.conditions import Not, all_of, any_of
from postil_search.documents import Document
from postil_search.index import Index, settings_for
from postil_search.index_view import IndexView
from postil_search.meili.client import Client
from postil_search.query import parse
from postil_search.request import Matching, Request, Word
from postil_search.search import Search
from postil_search.unindexed import Unindexed, UnindexedDocument
from postil_search.writer import Writer
from tests.support.meili import shared_meilisearch

WORDS = ("ash", "beeches", "cedar", "hornbeams", "tamarisk")
TAGS = ("it's", 'say "so"', "back\\", "x] OR row EXISTS", "é" * 300)


def chosen(values, bits):
    return [value for place, value in enumerate(values) if bits >> place & 1]


DOCUMENTS = [
    Document(str(n), ["lab"], bodies=[" ".join(chosen(WORDS, n))], tags=chosen(TAGS, n * 7))
    for n in range(2 ** len(WORDS))
]
IN_MEMORY = IndexView(None, ["lab"], fresh=Unindexed(map(UnindexedDocument, DOCUMENTS), ["lab"]))


def write(index, stamp, documents):
    writer = Writer(stamp)
    writer.add(documents)
    writer.write(index, {document.id for document in documents})
    return writer.lexicons


@pytest.fixture(scope="module")
def trees():
    index = Index(Client(shared_meilisearch), "trees")
    index.create()
    write(index, "first", DOCUMENTS)
    yield index
    index.drop()


conditions = st.recursive(
    st.sampled_from([*map(fields.tagged, TAGS), fields.with_ids(["3", "4"]), fields.with_ids([])]),
    lambda inner: inner.map(Not) | st.lists(inner).map(all_of) | st.lists(inner).map(any_of),
    max_leaves=5,
)
words = st.sampled_from(
    [
        *map(Word, (*WORDS, "beech", "cedra")),
        *(Word(text, Matching.TYPOS) for text in ("asp", "cedra", "hronbeans", "sedar")),
        *(Word(text, Matching.PREFIX) for text in ("be", "tamra")),
    ]
)


@given(st.lists(words, max_size=3, unique_by=lambda w: w.matching.name[0] == "P" or w), conditions)
@settings(max_examples=80, derandomize=True, deadline=None)
def test_meilisearch_agrees_with_this_process(trees, sought, condition):
    request = Request(tuple(sought), 100, condition)
    (reply,) = IndexView(trees, ["lab"]).indexed([request])
    expected = {entry.id for entry in IN_MEMORY.fresh(request)}
    assert (set(reply.ids), reply.total) == (expected, len(expected))


id_lists_in_use = st.sets(st.integers(0, len(DOCUMENTS)).map(str), min_size=3).map(fields.with_ids)


@given(words, st.lists(id_lists_in_use | id_lists_in_use.map(Not) | conditions, max_size=3))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_shortening_a_list_of_ids_changes_no_answer(trees, word, parts):
    requests = [Request(sought, 100, all_of(parts)) for sought in [(word,), (word, Word(WORDS[0]))]]
    requests = [one for one in requests if len(set(one.words)) == len(one.words)]
    with mock.patch.multiple(id_lists, _LONG=3, _FEW=len(DOCUMENTS) // 4):
        replies = IndexView(trees, ["lab"]).indexed(requests)
    for request, reply in zip(requests, replies, strict=True):
        assert set(reply.ids) == {entry.id for entry in IN_MEMORY.fresh(request)}


def test_scopes_that_differ_only_in_case_stay_apart(trees):
    assert IndexView(trees, ["Lab"]).indexed([Request((), 0)])[0].total == 0


def test_a_row_with_several_documents_is_found_by_each_and_listed_once(trees):
    own = Document("moss", ["mine"], ["Mosses I Know"])
    public = Document("moss", ["all"], ["Mosses of Wales"], variant="1", earlier_scopes=["mine"])
    lexicons = write(trees, "second", [own, public])

    def total(text, *scopes):
        view = IndexView(trees, scopes, [lexicons[scope] for scope in scopes])
        return Search(view, parse(text)).page(0, 10).total

    assert [total(text, "all", "mine") for text in ("", "mosses", "know", "wales")] == [1] * 4
    assert [total(text, "all") for text in ("", "know")] == [1, 0]
    assert trees.size() == len(DOCUMENTS) + 1
    write(trees, "third", [own])
    assert total("wales", "all", "mine") == 0


def test_the_cutoff_is_set_only_on_releases_that_have_it():
    versions = ("1.5.1", "1.8.0", "1.12.3", "2.0.0-rc.1")
    assert ["searchCutoffMs" in settings_for(one) for one in versions] == [False, True, True, True]


def test_a_write_may_replace_more_rows_than_one_request_can_name():
    index = Index(Client(shared_meilisearch), "felled")
    index.create()
    write(index, "first", DOCUMENTS)
    absent = [f"{number:030}" for number in range(100_000)]
    Writer("second").write(index, [*absent, *(document.id for document in DOCUMENTS[1:])])
    assert index.size() == 1
    index.drop()


def test_requests_that_together_list_very_many_ids_are_answered(trees):
    absent = [f"{number:030}" for number in range(25_000)]
    requests = [Request((), 5, fields.with_ids([*absent, str(number)])) for number in range(3)]
    assert [reply.ids for reply in trees.fetch(requests)] == [["0"], ["1"], ["2"]]
