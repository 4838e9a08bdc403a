import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.records.identifiers import address_of, find_identifiers, identify

CASES = json.loads((Path(__file__).parents[2] / "fixtures/identifiers.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["link"])
def test_every_spelling_of_a_link_gives_its_canonical_identifier(case):
    assert identify(case["link"]) == case["identifier"]


def test_an_identifier_and_its_address_identify_as_itself():
    for identifier in {case["identifier"] for case in CASES} - {None}:
        assert identify(identifier) == identifier
        assert identify(address_of(identifier) or identifier) == identifier


def test_a_doi_with_reserved_characters_survives_its_address():
    assert identify(address_of("doi:10.1002/a<1::b>3.0.co;2-#")) == "doi:10.1002/a<1::b>3.0.co;2-#"


@pytest.mark.parametrize(
    ("text", "identifiers"),
    [
        ("arXiv preprint arXiv:2501.11120, 2025.", ["arxiv:2501.11120"]),
        ("CoRR abs/2501.11120 (2025)", ["arxiv:2501.11120"]),
        ("(doi:10.1016/S0140-6736(20)30183-5).", ["doi:10.1016/s0140-6736(20)30183-5"]),
        ("doi = {10.1007/978-3-031\\_1},", ["doi:10.1007/978-3-031_1"]),
        ("[x](https://openreview.net/forum?id=jYmGi1175R), y", ["openreview:jYmGi1175R"]),
        ("see arxiv.org/abs/hep-th/9901001 or hep-th/9901001", ["arxiv:hep-th/9901001"]),
        ("doi 10.1109/CVPR.2009.52068", ["doi:10.1109/cvpr.2009.52068"]),
        ("OpenReview: accepted with 12.2501.11120 points", []),
    ],
)
def test_identifiers_are_found_in_running_text(text, identifiers):
    assert find_identifiers(text) == identifiers


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(["", "https://", "doi:10.1000/", "https://arxiv.org/abs/"]), st.text())
def test_any_text_gives_nothing_or_a_scheme_and_a_value(prefix, text):
    for identifier in [identify(prefix + text), *find_identifiers(prefix + text)]:
        assert identifier is None or all(identifier.split(":", 1))
