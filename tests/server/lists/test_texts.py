import pytest

from postil.lists.texts import edited, joined


@pytest.mark.parametrize(
    ("first", "second"), [("unclear", "clear"), ("Table 1", "Table 12"), ("a.c", "abc")]
)
def test_a_remark_that_only_resembles_part_of_another_is_kept(first, second):
    assert joined(first, second) == f"{first}\n\n{second}"


@pytest.mark.parametrize("part", ["", "Read it (twice).", "Read it (twice). Then vote."])
def test_a_remark_that_another_repeats_is_not_doubled(part):
    whole = "Read it (twice). Then vote."

    assert joined(whole, part) == joined(part, whole) == whole


def test_an_overlap_repeats_only_the_lines_that_differ():
    base, ours, theirs = (f"First.\n\nIt is {word}.\n\nLast." for word in ("ok", "good", "bad"))

    assert edited(ours, theirs, base) == "First.\n\nIt is good.\n\nIt is bad.\n\nLast."
