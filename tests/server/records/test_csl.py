import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.records.csl import VARIABLES, clean_csl, from_csl, missing_variables, to_csl
from postil.records.dates import date_of
from postil.records.names import OTHERS, authors_of, names_of, split_name
from postil.records.record import PaperRecord


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("2020-03-15T10:00:00Z", [[2020, 3, 15]]),
        ("2020/03//", [[2020, 3]]),
        ("2020///Mar", [[2020, 3]]),
        ("20200315", [[2020, 3, 15]]),
        ("2020 Jul-Aug", [[2020, 7]]),
        ("Thu, 5 Mar 2020 00:00:00 -0400", [[2020, 3, 5]]),
        ("15.03.2020", [[2020, 3, 15]]),
        ("03/04/2020", [[2020]]),
        ("2019-2020", [[2019], [2020]]),
        ("2020-13-40", [[2020]]),
        ("350 BC", [[-350]]),
    ],
)
def test_a_date_is_read_as_far_as_it_is_certain(text, parts):
    assert date_of(text) == {"date-parts": parts}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Lea Van Damme", {"family": "Van Damme", "given": "Lea"}),
        ("Van Ly", {"family": "Ly", "given": "Van"}),
        ("Jo Le Brun", {"family": "Le Brun", "given": "Jo"}),
        ("Jo de la Mar", {"family": "Mar", "given": "Jo", "non-dropping-particle": "de la"}),
        ("Shore Survey Team", {"literal": "Shore Survey Team"}),
    ],
)
def test_a_name_in_one_string_is_split(text, name):
    assert split_name(text) == name


def test_names_are_shown_in_their_own_order_and_et_al_is_remembered():
    assert authors_of(["森, 花子", "Mori, Hanako"]) == ["森花子", "Hanako Mori"]
    assert authors_of("Sand and Stone Council") == ["Sand and Stone Council"]
    assert names_of("Ada Okafor, Li Wei et al.") == ["Ada Okafor", "Li Wei", OTHERS]


def test_a_corrected_field_wins_and_the_other_names_keep_their_parts():
    kept = {"family": "Ruiz Paz", "given": "Ana"}
    record = from_csl({"title": "<i>Mos</i>", "author": [kept], "issued": {"raw": "2051-03"}})
    record.title, record.year = "Moss", 2015
    record.authors.append("Li Wei")
    assert to_csl(record) == {
        "type": "document",
        "title": "Moss",
        "author": [kept, {"family": "Wei", "given": "Li"}],
        "issued": {"date-parts": [[2015]]},
    }


def test_an_item_says_what_its_type_lacks():
    item = to_csl(PaperRecord("Fog", ["Bea Ulm"], csl={"type": "thesis"}))
    assert missing_variables(item) == ["issued", "publisher"]


KEYS = st.sampled_from(["date-parts", "literal", "raw", "season", "family", "given", "name"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(" ,-1a\x00\ud800", max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(["type", "author", "issued", "page", "custom"]), JSON))
def test_any_json_is_cleaned_into_a_form_that_stays(item):
    csl = clean_csl(item)
    assert csl.keys() <= VARIABLES
    assert clean_csl(csl) == csl
    assert "\\x00" not in repr(to_csl(from_csl(item)))
