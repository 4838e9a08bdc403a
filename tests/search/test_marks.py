from hypothesis import given
from hypothesis import strategies as st

from postil_search.marks import Marker


def marker(*texts):
    return Marker(texts)


def marked(text, spans):
    units = text.encode("utf-16-le")
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in spans]


def test_marks_count_utf16_units_and_join_neighbours():
    text = "🐌 Mixture of **Experts**, of 𝒪 Moss-Gardens"
    spans = marker("mixture", "of", "experts", "moss gardens").marks(text)
    assert marked(text, spans) == ["Mixture of", "Experts", "Moss-Gardens"]


def test_a_snippet_shows_the_stretch_with_the_most_words_of_the_query():
    text = f"Moss. {'Filler words here. ' * 30}Moss likes shade. {'More filler. ' * 30}"
    snippet = marker("moss", "shade").snippet(text)
    assert snippet.text.startswith("… ")
    assert snippet.text.endswith(" …")
    assert marked(snippet.text, snippet.marks) == ["Moss", "shade"]


def test_chinese_is_cut_though_it_has_no_spaces():
    snippet = marker("苔", "藓").snippet("文" * 500 + "苔藓" + "字" * 500)
    assert marked(snippet.text, snippet.marks) == ["苔藓"]
    assert len(snippet.text) < 250


FORMULAS = (
    r"$a + \text{moss} + b$",
    r"\( x . y + 1 \)",
    "$$ " + "z + " * 70 + "1 $$",
    r"\[ p = q \]",
    r"\begin{align*} \begin{cases} a \end{cases} \end{align*}",
)


@given(st.lists(st.sampled_from([*FORMULAS, "moss", "so on.", "**in bold**", r"\$5"]), max_size=60))
def test_no_snippet_or_mark_cuts_through_a_formula(pieces):
    snippet = marker("moss").snippet(" ".join(pieces))
    for part in (snippet.text, *marked(snippet.text, snippet.marks)):
        for whole in (*FORMULAS, "**in bold**", r"\$5"):
            part = part.replace(whole, "")
        assert set(part.split()) <= {"moss", "so", "on.", "…"}


@given(
    st.lists(st.sampled_from(["Ada Moss", "Bo Li", "Mö-ss", "M\\'oss", "$", "Móss"]), max_size=4)
)
def test_marking_names_together_equals_marking_each(names):
    assert marker("moss").marks_each(names) == [marker("moss").marks(name) for name in names]
