import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil_search.text import normalise, tokens, wanted_tokens, words


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        (r"$\mu$P", "mu p"),
        ("μP", "mu p"),
        ("µP", "mu p"),
        (r"\textbf{S}parse **M**ixture of *experts*", "sparse mixture of experts"),
        (r"Schr\"{o}dinger, Schr{\"o}dinger, Schrödinger", "schrodinger schrodinger schrodinger"),
        (r"{\L}ukasz Fran\c{c}ois Mart\'{\i}n S\o ren", "lukasz francois martin soren"),
        ("Łukasz Søren Straße", "lukasz soren strasse"),
        ("efﬁcient appr-\noach, co\u00adoperate", "efficient approach cooperate"),
        (r"$\mathcal{O}(\frac{1}{\varepsilon^2} \log n)$", "o 1 epsilon 2 log n"),
        ("𝒪(1/ϵ² log n)", "o 1 epsilon 2 log n"),
        ("{BERT}: {P}re-training", "bert pre training"),
        ("R&amp;D in <i>vivo</i> when a<b", "r d in vivo when a b"),
        ("$a*b$", "a b"),
        ("大模型LLM综述", "大 模 型 llm 综 述"),
        ("Привет 한국어", "привет 한국어"),
        ("", ""),
    ],
)
def test_markup_and_spelling_fold_to_plain_words(raw, plain):
    assert normalise(raw) == plain


def test_a_token_knows_the_raw_text_that_it_came_from():
    raw = r"Efﬁcient $\mu$P by Schr\"odinger"
    assert [raw[start:end] for _, start, end in tokens(raw)] == [
        "Efﬁcient",
        r"\mu",
        "P",
        "by",
        r"Schr\"odinger",
    ]


fragments = st.sampled_from(
    [*"$*{}\\-\n aZ9é", r"\mu ", r"\'e", r"\emph", "&lt;", "<i>", "ﬁ", "模"]
)
texts = st.lists(fragments | st.characters(), max_size=30).map("".join)


@given(texts)
@settings(derandomize=True, max_examples=300, deadline=None)
def test_tokens_and_words_agree_and_normalising_twice_changes_nothing(text):
    found = tokens(text)
    assert [token.word for token in found] == words(text)
    assert all(0 <= token.start < token.end <= len(text) for token in found)
    assert normalise(normalise(text)) == normalise(text)


@given(texts, st.data())
@settings(derandomize=True, max_examples=200, deadline=None)
def test_locating_some_words_puts_them_where_locating_all_does(text, data):
    wanted = {word for word in sorted(set(words(text))) if data.draw(st.booleans())}
    every = {at: one for at, one in enumerate(tokens(text)) if one.word in wanted}
    found = wanted_tokens(text, wanted)
    assert list(found.values()) == list(every.values())
    assert [at + 1 in found for at in found] == [at + 1 in every for at in every]
