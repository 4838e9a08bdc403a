import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.lists.positions import is_position, positions_after


@pytest.mark.parametrize("text", ["", "a", "b1", "a10", "0a", "a é", "a1\n", "a" + "1" * 1000])
def test_a_malformed_key_is_not_a_position(text):
    assert not is_position(text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.from_regex(r"[A-Za-z][0-9A-Za-z]{1,30}", fullmatch=True).filter(is_position))
def test_entries_can_be_placed_after_any_accepted_position(last):
    positions = positions_after(last, 3)

    assert all(map(is_position, positions))
    assert last < positions[0] < positions[1] < positions[2]


def test_a_whole_conference_gets_short_keys():
    assert max(map(len, positions_after(None, 3330))) == 3
