"""Formulas mean what they say, both here and to Meilisearch."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil_search import features
from postil_search.conditions import Not, all_of, any_of, at_least, weighing
from postil_search.documents import Document, IndexedText
from postil_search.index import Index, Request
from postil_search.meili.client import Client
from postil_search.writer import Writer
from tests.support.meili import shared_meilisearch

WORDS = ("ash", "beech", "cedar", "elm", "fir")
HAS = [features.with_any(features.Place.ANYWHERE, [word]) for word in WORDS]
# One document for each set of the words. Its id has a bit for each.
DOCUMENTS = [
    Document(str(bits), ["shelf"], [" ".join(w for n, w in enumerate(WORDS) if bits >> n & 1)])
    for bits in range(2 ** len(WORDS))
]
FIELDS = {int(item.id): features.fields(item, IndexedText.of(item)) for item in DOCUMENTS}


def holders(condition):
    return {bits for bits, fields in FIELDS.items() if condition.holds(fields)}


@pytest.fixture(scope="module")
def trees():
    index = Index(Client(shared_meilisearch), "trees")
    index.create()
    writer = Writer(index, "stamp")
    writer.add(DOCUMENTS)
    writer.finish()
    yield index
    index.drop()


@pytest.mark.parametrize("count", range(len(WORDS) + 2))
def test_at_least_counts_the_conditions_that_hold(count):
    assert holders(at_least(count, HAS)) == {bits for bits in FIELDS if bits.bit_count() >= count}


@given(st.lists(st.integers(1, 9), min_size=5, max_size=5), st.integers(0, 40))
def test_weighing_adds_up_the_conditions_that_hold(weights, needed):
    enough = {b for b in FIELDS if sum(w for n, w in enumerate(weights) if b >> n & 1) >= needed}
    assert holders(weighing(needed, list(zip(weights, HAS, strict=True)))) == enough


formulas = st.recursive(
    st.sampled_from([*HAS, features.opening_with("ashbe"), features.with_phrase(["elm", "fir"])]),
    lambda inner: inner.map(Not) | st.lists(inner).map(all_of) | st.lists(inner).map(any_of),
    max_leaves=8,
)


@given(formulas)
@settings(max_examples=40)
def test_meilisearch_agrees_with_this_process(trees, formula):
    (reply,) = trees.fetch([Request(all_of([formula, features.in_scopes(["shelf"])]), 100)])
    assert (set(map(int, reply.ids)), reply.total) == (holders(formula), len(holders(formula)))
