import pytest
from hypothesis import given
from hypothesis import strategies as st

from postil_search.query import Filter, parse


def test_a_query_falls_into_words_phrases_exclusions_and_filters():
    query = parse('Self-play "tree search" -chess -"go board" Author:"De Sa" -year:2020..')
    assert [token.word for token in query.words] == ["self", "play", "tree", "search"]
    assert query.phrases == [["tree", "search"]]
    assert query.exclusions == [["chess"], ["go", "board"]]
    assert query.filters == [Filter("author", "De Sa"), Filter("year", "2020..", negated=True)]


@pytest.mark.parametrize("text", ["Position: moss", "is:maybe", "year:soon", '"unclosed', "a - b"])
def test_what_only_looks_like_syntax_is_text(text):
    query = parse(text)
    assert query.words
    assert query.filters == query.phrases == query.exclusions == []


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("2024", 2024, 2024),
        ("2023..2025", 2023, 2025),
        ("2025-2023", 2023, 2025),
        ("..1999", 1000, 1999),
    ],
)
def test_a_year_filter_is_a_year_or_a_range(typed, first, last):
    assert parse(f"year:{typed}").filters[0].years() == range(first, last + 1)


def test_only_a_word_at_the_very_end_may_be_half_typed():
    typed = ("moss gar", "moss gar ", '"moss gar"', "gar year:2025")
    assert [parse(text).is_unfinished for text in typed] == [True, False, False, False]


@given(st.text('ab "\\:-c+,', min_size=1).filter(str.strip), st.booleans())
def test_a_filter_as_offered_reads_back_as_itself(value, negated):
    offered = Filter("tag", value, negated)
    assert parse(f"moss {offered.typed()} year:2025").filters[0] == offered


@given(st.lists(st.sampled_from([*'"“-: \\$.', "year", "tag:", "2025", "ﬁ", "模"])).map("".join))
def test_any_text_can_be_read_and_its_words_point_into_it(text):
    assert all(0 <= start < end <= len(text) for _, start, end in parse(text).words)
