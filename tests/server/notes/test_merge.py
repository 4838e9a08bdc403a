import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.notes import merge as merging
from postil.notes.merge import Merged, merge, merge_keeping_both

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("base", "current", "incoming", "expected"),
    [
        ("a slow proof", "one slow proof", "a slow lemma", "one slow lemma"),
        ("a slow proof", "a fast proof", "a slow lemma", "a fast lemma"),
        ("Good.", "Very good.", "Good. Cite it.", "Very good. Cite it."),
        ("one two three four", "one three four", "one two three 4", "one three 4"),
        ("one two three four", "one three four", "one two four", "one four"),
        ("one two three", "one two", "one two three four", "one two four"),
        ("one two", "one 2", "one two three", "one 2 three"),
        ("Ideas:", "Ideas:\n- scale", "Ideas:\n- prune", "Ideas:\n- scale\n- prune"),
        ("A. C.", "A. B. C.", "A. X. C.", "A. B. X. C."),
        ("", "first thought", "second thought", "first thought\n\nsecond thought"),
        ("teh cat sat", "the cat sat", "the cat sat down", "the cat sat down"),
        ("$a^2 + b$", "$a^3 + b$", "$a^2 + c$", "$a^3 + c$"),
        (
            "这个方法很慢，实验不够。",
            "这个算法很慢，实验不够。",
            "这个方法很慢，实验充分。",
            "这个算法很慢，实验充分。",
        ),
        ("模型很大", "模型很大。要压缩", "这个模型很大", "这个模型很大。要压缩"),
        ("很好。", "很好。再读。", "很好。要引用。", "很好。再读。要引用。"),
        ("この手法は遅い", "その手法は遅い", "この手法は速い", "その手法は速い"),
        ("👍 ok 🎉", "👎 ok 🎉", "👍 ok 🚀", "👎 ok 🚀"),
    ],
)
def test_edits_to_different_parts_are_both_kept(base, current, incoming, expected):
    assert merge(base, current, incoming) == Merged(expected)


@pytest.mark.parametrize(
    ("base", "current", "incoming"),
    [
        ("the proof is long", "the proof is wrong", "the proof is elegant"),
        ("a proof here", "a short proof here", "a flawed proof here"),
        ("keep this claim about noise too", "keep too", "keep this claim about bias too"),
        ("结果很好", "结果很差", "结果很怪"),
        ("यह किताब है", "यह कताब है", "यह किताबें है"),
    ],
)
def test_a_true_overlap_keeps_both_versions(base, current, incoming):
    assert merge(base, current, incoming) == Merged(incoming, current)


def test_both_versions_of_an_overlap_hold_the_edits_that_did_merge():
    merged = merge("a cat. b dog. c", "A cat. b wolf. c", "a cat. b fox. C")
    assert merged == Merged("A cat. b fox. C", "A cat. b wolf. C")


def test_a_remark_keeps_one_version_after_the_other():
    assert merge_keeping_both("skim", "read", "skip") == "read\n\nskip"


def test_distant_edits_to_a_note_at_the_size_limit_still_merge():
    chance = random.Random(1)
    middle = " ".join(
        f"w{chance.randrange(999)}{chance.choice(['', '', '.'])}" for _ in range(18_000)
    )
    base = f"start {middle} centre {middle[:9000]} end"
    current = base.replace("start", "opening").replace("end", "close")
    expected = current.replace("centre", "core")
    assert merge(base, current, base.replace("centre", "core")) == Merged(expected)


def test_past_the_bound_both_texts_are_kept_whole():
    chance = random.Random(2)
    base, current, incoming = ("".join(chance.choices("天地玄黄宇宙", k=100_000)) for _ in range(3))
    assert merge(base, current, incoming) == Merged(incoming, current)


@st.composite
def edited_texts(draw, word, separators):
    """A base and two edits of it, in which every word is unique."""
    count = iter(range(10_000))

    def fresh():
        return word(next(count)) + draw(st.sampled_from(separators))

    base = [fresh() for _ in range(draw(st.integers(0, 10)))]
    texts = [base]
    for _ in range(2):
        words = list(base)
        for _ in range(draw(st.integers(0, 3))):
            at = draw(st.integers(0, len(words)))
            added = [fresh() for _ in range(draw(st.integers(0, 2)))]
            words[at : at + draw(st.integers(0, 2))] = added
        texts.append(words)
    return ["".join(words).strip() for words in texts]


ENGLISH = edited_texts(lambda n: f"w{n}", [" ", " ", ". ", ", ", "\n"])
CHINESE = edited_texts(lambda n: chr(0x4E00 + n), ["", "", "，", "。"])


def words_in(text):
    return re.findall(r"[a-z0-9]+|[\u4e00-\u9fff]", text or "")


def check_no_word_is_lost_or_made_up(texts):
    base, current, incoming = (set(words_in(text)) for text in texts)
    merged = merge(*texts)
    kept = set(words_in(merged.text)) | set(words_in(merged.other))
    wanted = (current - base) | (incoming - base) | (current & incoming)
    assert wanted <= kept <= current | incoming
    if merged.other is None:
        assert sorted(words_in(merged.text)) == sorted(wanted)


@seeded
@given(ENGLISH | CHINESE)
def test_no_word_is_lost_or_made_up(texts):
    check_no_word_is_lost_or_made_up(texts)


@seeded
@given(ENGLISH | CHINESE, st.sampled_from([0, 10, 60]))
def test_no_word_is_lost_when_the_bound_is_reached_midway(texts, bound):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(merging, "MAX_COMPARISONS", bound)
        check_no_word_is_lost_or_made_up(texts)


@seeded
@given(st.text(), st.text())
def test_an_edit_on_one_side_or_the_same_on_both_is_taken_as_it_is(base, edited):
    assert merge(base, base, edited) == merge(base, edited, base) == Merged(edited)
    assert merge(base, edited, edited) == Merged(edited)


@seeded
@given(st.text("ab 中\n.", max_size=30), st.text("ab 中\n.", max_size=30))
def test_an_edit_far_from_another_arrives_exactly(base, edited):
    assert merge(f"{base}|#|x", f"{base}|#|y", f"{edited}|#|x") == Merged(f"{edited}|#|y")
