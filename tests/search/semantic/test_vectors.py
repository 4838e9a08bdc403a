import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from postil_search.semantic.similarity import Collection
from postil_search.semantic.vectors import VectorTable, pack


def unit(vectors):
    vectors = np.asarray(vectors, np.float32)
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def table_of(**vectors):
    table = VectorTable(3)
    table.put({name: pack(unit(vector)) for name, vector in vectors.items()})
    return table


@given(st.lists(st.dictionaries(st.sampled_from("abcdefghijkl"), st.integers(0, 19)), max_size=6))
def test_after_any_additions_and_replacements_each_id_has_its_last_vector(batches):
    vectors = unit(np.random.default_rng(0).normal(size=(20, 70)))
    table, last = VectorTable(70), {}
    for batch in batches:
        table.put({name: pack(vectors[row]) for name, row in batch.items()})
        last |= batch

    found = table.nearest(vectors[0], 20, floor=-1)

    assert found.keys() == last.keys()
    assert list(found.values()) == sorted(found.values(), reverse=True)
    assert all(abs(found[name] - vectors[row] @ vectors[0]) < 0.01 for name, row in last.items())


def test_the_shortlist_of_a_large_table_keeps_the_nearest():
    chance = np.random.default_rng(0)
    topics, common = chance.normal(size=(400, 384)), 3 * chance.normal(size=384)
    vectors = unit(common + topics.repeat(50, axis=0) + chance.normal(size=(20_000, 384)))
    table = VectorTable(384)
    for start in range(0, len(vectors), 3000):
        table.put({str(start + at): pack(row) for at, row in enumerate(vectors[start:][:3000])})

    for vector in vectors[::1000]:
        exact = set(map(str, np.argsort(-(vectors @ vector))[:50]))
        assert table.nearest(vector, 50, floor=0).keys() == exact


def test_a_dismissal_pushes_down_papers_that_are_closer_to_it_than_to_the_collection():
    table = table_of(member=[1, 0, 0], left=[1, 1, 0], right=[1, 0, 1.2], refused=[1, 1.2, 0])

    assert Collection(table, ["member"]).order(["left", "right"]) == ["left", "right"]
    assert Collection(table, ["member"], ["refused"]).order(["left", "right"]) == ["right", "left"]


def test_one_members_neighbours_do_not_crowd_out_anothers():
    crowd = {f"crowd{n}": [1, 0, 0.1 + n / 100] for n in range(10)}
    table = table_of(popular=[1, 0, 0], lonely=[0, 1, 0], friend=[0, 1, 0.5], **crowd)
    collection, others = Collection(table, ["popular", "lonely"]), [*crowd, "friend"]

    assert collection.order(others)[-1] == "friend"
    assert collection.varied(others)[:3] == ["crowd0", "friend", "crowd1"]


def test_papers_without_a_vector_come_last_in_their_own_order():
    table = table_of(member=[1, 0, 0], far=[-1, 0, 0])

    assert Collection(table, ["member"]).order(["z", "far", "a"]) == ["far", "z", "a"]
    assert Collection(table, ["unread"]).order(["z", "far", "a"]) == ["z", "far", "a"]


def test_a_large_collection_has_neighbours_around_each_of_its_topics():
    first = {f"first{n}": [1, 0, n / 1000] for n in range(60)}
    second = {f"second{n}": [0, 1, n / 1000] for n in range(10)}
    table = table_of(**first, **second, near_second=[0, 1, -0.1], far=[-1, -1, 0])

    found, _ = Collection(table, [*first, *second]).neighbours(11)

    assert "near_second" in found
    assert "far" not in found
