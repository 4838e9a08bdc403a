from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from postil_search.acronyms import definitions
from postil_search.documents import Document, IndexedText
from postil_search.lexicon import Lexicon
from postil_search.vocabulary import Vocabulary


def lexicon_of(*texts):
    lexicon = Lexicon()
    for text in texts:
        document = Document("id", [], bodies=[text])
        lexicon.add(document, IndexedText.of(document))
    return Lexicon.unpack(lexicon.pack())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We tame large language models (LLMs).", [("llm", "large language model")]),
        ("a Mixture-of-Experts (**MoE**) layer", [("moe", "mixture of experts")]),
        ("with Low-Rank Adaptation (LoRA)", [("lora", "low rank adaptation")]),
        ("in Markov decision processes (MDPs)", [("mdp", "markov decision process")]),
        ("as we saw before (ICML), it works (Smith)", []),
    ],
)
def test_an_acronym_is_learned_from_its_definition(text, expected):
    assert list(definitions(text)) == expected


def test_an_ordinary_word_is_not_taken_for_an_acronym():
    texts = ["a cosy attention network (CAN)", "graph neural networks (GNNs)", *["we can"] * 30]
    vocabulary = Vocabulary([lexicon_of(*texts)])
    assert vocabulary.meanings("can") == []
    assert vocabulary.meanings("gnns") == ["graph neural network"]
    assert vocabulary.acronym("graph neural networks") == "gnn"


def test_scopes_add_up_and_the_commonest_spelling_comes_first():
    vocabulary = Vocabulary([lexicon_of("moss", "mass"), lexicon_of("moss studies", "мох")])
    assert vocabulary.neighbours("muss", 5) == ["moss", "mass"]
    assert vocabulary.neighbours("мах", 5) == ["мох"]
    assert vocabulary.forms("study", 5) == ["studies"]
    assert vocabulary.rarity("mass") > vocabulary.rarity("moss")


spellings = st.text("xyz", min_size=1, max_size=7)


@given(st.sets(spellings, min_size=20, max_size=400), spellings)
@settings(derandomize=True, deadline=None)
def test_the_neighbours_are_all_the_words_one_typo_away(known, typed):
    found = Vocabulary([lexicon_of(" ".join(known))]).neighbours(typed, len(known))
    assert set(found) == {word for word in known if OSA.distance(word, typed) == 1}


def test_neighbours_are_found_alike_among_few_words_and_many():
    near = {"amoss", "boss", "moos", "mos", "mosse", "mossy", "msos"}
    crowd = {"mo" + "".join(letters) for letters in product("abcdefg", repeat=4)}
    for known in (near, near | crowd):
        vocabulary = Vocabulary([lexicon_of(" ".join([*known, "moss2", "mo5s"]))])
        assert set(vocabulary.neighbours("moss", 20)) == near


def test_a_crowded_prefix_completes_alike_each_time():
    crowd = " ".join(f"moss{number}" for number in range(300))
    vocabulary = Vocabulary([lexicon_of(crowd, "moss7 moss9", "moss9")])
    assert [vocabulary.completions("mos", limit) for limit in (2, 1, 2)] == [
        ["moss9", "moss7"],
        ["moss9"],
        ["moss9", "moss7"],
    ]
