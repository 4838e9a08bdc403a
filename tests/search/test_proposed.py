import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil_search.proposed import proposed_names
from postil_search.tokenizer import search_text

LONG_TITLE = "Counting the Rings of Very Old Trees"


@pytest.mark.parametrize(
    ("abstract", "names"),
    [
        ("We propose RingNet, which counts rings.", ["ringnet"]),
        (r"We introduce \textbf{Ring-Net 2.0} for this.", ["ring net 2 0"]),
        ("We present a quick way, Tree of Rings (ToR), to do so.", ["tree of rings", "tor"]),
        ('This gives a method that we call "ring hopping", and more.', ["ring hopping"]),
        ("It fails. Our model, **Borer**, does not.", ["borer"]),
        ("We train a small model, Borer, on oaks.", ["borer"]),
        ("Then we build Borer-2, a drill. We train RingNet on oaks.", ["borer 2"]),
        ("We propose a way to count. RingNet is slower.", []),
        ("RingNet is popular, and our tests of oaks beat Borer.", []),
    ],
)
def test_names_are_read_from_an_abstract(abstract, names):
    assert proposed_names([LONG_TITLE], [abstract]) == names


def test_a_short_title_is_a_name():
    titles = ["RingNet: Counting the Rings of Very Old Trees", "The Ring Count", LONG_TITLE]
    assert proposed_names(titles, []) == ["ringnet", "ring count"]


pieces = st.sampled_from([" we propose", " called", " our", " model,", " (", ")", " Ab", "-", "$"])


@given(st.lists(pieces | st.text(max_size=4), max_size=200).map("".join))
@settings(max_examples=100, derandomize=True, deadline=None)
def test_any_text_gives_few_names_and_all_are_normalised(text):
    names = proposed_names([text], [text])
    assert len(names) <= 20
    assert all(name and name == search_text(name) for name in names)
