"""What a file says about a work is what its exports say."""

import json

import pytest

from postil.exports.bibtex import write_bibtex
from postil.exports.csl import write_csl
from postil.exports.item import Item
from postil.exports.reference import write_reference
from postil.exports.ris import write_ris


@pytest.fixture
def convert(read_back):
    def convert(content, write):
        [record] = read_back(content)
        return write([Item("k", record)])

    return convert


@pytest.mark.parametrize(
    "field",
    [
        "author = {Van Damme, Lea and Dos Reis, H.B. and Ruiz y Paz, Ana and de la Mar, Jr., Bo}",
        "author = {{Shore Survey Team} and {Sand and Stone} and {van Eyck}, Jo and others}",
        r"title = {Eggs of \textit{{Rana} temporaria} in {CO}\textsubscript{2}, after {Bayes}}",
        "translator = {Okafor, Ada}",
        "version = {2.1}",
        "urldate = {2024-03-09}",
        "year = {in press}",
        "year = {2020a}",
        "edition = {Second}",
        "pages = {3--9}",
    ],
)
def test_a_bibtex_field_leaves_as_it_came(convert, field):
    assert f"  {field},\n" in convert(f"@article{{a, {field}, doi = {{10.5555/a}}}}", write_bibtex)


@pytest.mark.parametrize(
    "kind",
    [
        "article",
        "inbook",
        "manual",
        "proceedings",
        "mastersthesis",
        "techreport",
        "online",
        "software",
    ],
)
def test_an_entry_keeps_its_type_though_it_lacks_fields(convert, kind):
    assert convert(f"@{kind}{{a, title = {{Moss}}}}", write_bibtex).startswith(f"@{kind}{{k,")


@pytest.mark.parametrize(
    ("source", "kind", "field"),
    [
        ("TY  - THES\nTI  - T\nPB  - Fen College", "phdthesis", "school"),
        ("TY  - THES\nTI  - T\nPB  - Fen College\nM3  - MSc thesis", "mastersthesis", "school"),
        ("TY  - RPRT\nTI  - T\nPB  - Fen College", "techreport", "institution"),
        (
            "@thesis{a, title={T}, type={mathesis}, institution={Fen College}}",
            "mastersthesis",
            "school",
        ),
        ('{"title": "T", "venue": "Fen College"}', "article", "journal"),
    ],
)
def test_a_type_brings_the_fields_that_bibtex_wants_for_it(convert, source, kind, field):
    bibtex = convert(source, write_bibtex)
    assert bibtex.startswith(f"@{kind}{{")
    assert f"{field} = {{Fen College}}" in bibtex


def test_an_organisation_in_ris_stays_whole(convert):
    source = "TY  - RPRT\nTI  - T\nAU  - World Moss Organization\nAU  - Fen, Moor and Heath,\n"
    assert "{{World Moss Organization} and {Fen, Moor and Heath}}" in convert(source, write_bibtex)
    assert "AU  - World Moss Organization\r\nAU  - Fen, Moor and Heath,\r\n" in convert(
        source, write_ris
    )


def test_a_chapter_leaves_as_whole_csl(convert):
    source = r"""@incollection{a, title = {Say \enquote{Moss}}, author = {van Eyck, Jo and others},
      editor = {Li Wei}, booktitle = {Shores}, series = {Tides}, number = 4, edition = 2,
      publisher = {Cairn}, location = {Oban}, date = {2014-03}, pages = {3 - 9}}"""
    assert json.loads(convert(source, write_csl)) == [
        {
            "id": "k",
            "citation-key": "k",
            "type": "chapter",
            "title": "Say “Moss”",
            "author": [
                {"family": "Eyck", "given": "Jo", "non-dropping-particle": "van"},
                {"literal": "others"},
            ],
            "editor": [{"family": "Wei", "given": "Li"}],
            "container-title": "Shores",
            "collection-title": "Tides",
            "collection-number": "4",
            "edition": "2",
            "publisher": "Cairn",
            "publisher-place": "Oban",
            "issued": {"date-parts": [[2014, 3]]},
            "page": "3-9",
            "custom": {"keep-case": "Moss"},
        }
    ]
    assert convert(source, lambda items: write_reference(items[0])) == (
        "Jo van Eyck et al. Say “Moss”. Shores, edition 2, Cairn, pp. 3–9, 2014."
    )
