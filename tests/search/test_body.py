from hypothesis import given
from hypothesis import strategies as st

from postil_search.body import Body, PhraseCounter

# "studi" is in a body only as the stem of "studies", and "|" stands between two abstracts.
words = st.sampled_from(["the", "of", "moss", "studies", "studi", "fen", "研", "|"])
phrases = st.sets(st.lists(words, min_size=1, max_size=3).map(" ".join), max_size=8)


@given(st.lists(words, max_size=40), phrases)
def test_a_body_and_its_text_hold_the_same_phrases(body, sought):
    text, counter = " ".join(body), PhraseCounter(sought)
    counts = counter.in_body(Body.of(text))
    held = {phrase for phrase in sought if f" {phrase} " in f" {text} "}
    assert counts.keys() == counter.in_text(f" {text} ").keys() == held
    assert all(counts[word] == body.count(word) for word in held if " " not in word)
