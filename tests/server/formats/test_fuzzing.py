"""Whatever a file holds, reading it ends in storable records, named skips or one refusal."""

import dataclasses
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.formats import FormatError
from postil.records.record import Skipped
from tests.support.format_samples import SAMPLES

EXAMPLES = int(os.environ.get("POSTIL_FUZZ_EXAMPLES", "40"))
SYNTAX = [*'{}[]()",;:@#=\\$<>&%|*- \t\n\r\0', "\n\n", " and ", "ER  - ", "\\'", "---\n", "&#0;"]
KEYS = (
    "title abstract author authors id type DOI URL uri target body selector exact refinedBy items"
    " content value forum status site name eventtype issued date-parts document link notes tags"
    " created motivation source bibtex _bibtex pdate papers year venueid paper_url"
)
scalars = st.one_of(
    st.sampled_from([None, True, "Annotation", "https://a.example/b", "0001-01-01T00:00+09:00"]),
    st.integers(),
    st.floats(),
    st.text(st.characters(), max_size=8),
)
json_values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=8,
)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), st.sampled_from(SYNTAX)), min_size=1, max_size=6
)


def assert_sound(read, content):
    try:
        items = read(content)
    except FormatError as error:
        items = [Skipped("the file", str(error))]
    for item in items:
        stored = json.dumps(dataclasses.asdict(item), ensure_ascii=False, default=str).encode()
        assert item.where
        if isinstance(item, Skipped):
            assert item.reason
        else:
            assert item.title or item.abstract or item.url or item.pdf_url or item.links
            assert b"\\u0000" not in stored
            assert all(name and isinstance(name, str) for name in item.authors + item.tags)
            assert (item.url or "http").lower().startswith("http")


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=EXAMPLES)
@given(edits=edits)
def test_a_damaged_file_never_crashes_its_reader(read, format, edits):
    text = SAMPLES[format]
    for place, cut, insertion in edits:
        at = int(place * len(text))
        text = text[:at] + insertion + text[at + cut :]
    assert_sound(read, text)


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"type": "Annotation", "target": "https://a.example/b"},
        {"uri": "https://a.example/b", "user": "ada"},
        {"id": "abcde", "content": {"title": "T"}},
        {"title": "T", "issued": {}},
        {"title": "T", "status": "Poster", "track": "main"},
        {"name": "T", "eventtype": "Poster"},
    ],
)
@settings(max_examples=EXAMPLES)
@given(fields=st.dictionaries(st.sampled_from(KEYS.split()), json_values, max_size=6))
def test_a_field_of_the_wrong_type_never_crashes_a_reader(read, shape, fields):
    assert_sound(read, json.dumps([shape | fields]))


@pytest.mark.parametrize(
    "start", ["", "@misc{a, title={", "TY  - JOUR\nTI  - ", "Title,DOI\n", "[", "PT J\nTI "]
)
@settings(max_examples=EXAMPLES)
@given(pieces=st.lists(st.sampled_from([*SYNTAX, "moss", "Title", "2025", "é"]), max_size=30))
def test_a_soup_of_punctuation_never_crashes_a_reader(read, start, pieces):
    assert_sound(read, start + "".join(pieces))


@settings(max_examples=EXAMPLES)
@given(st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b", b"\xfd7zXZ\0", b"PK\3\4"]), st.binary())
def test_arbitrary_bytes_never_crash_a_reader(read, magic, content):
    assert_sound(read, magic + content)
