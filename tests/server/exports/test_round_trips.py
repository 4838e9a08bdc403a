"""A record that is imported, exported and imported again is cited as it was."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil import formats
from postil.exports.bibtex import write_bibtex
from postil.exports.csl import write_csl
from postil.exports.item import Item
from postil.exports.ris import write_ris
from postil.papers.version import version_of
from postil.records.csl import to_csl
from postil.records.item_types import TYPES
from postil.records.names import surname
from postil.records.problems import FormatError
from postil.records.record import PaperRecord
from tests.support.data import real_data
from tests.support.provision import require

WRITERS = [write_bibtex, write_ris, write_csl]
NAMES = ("author", "editor", "translator")
COMPARED = ("type", "title", "container-title", "issued", "page", "volume", "issue", "ISBN", "ISSN")


def item_of(record, key="key"):
    """As the server hands it to a writer."""
    record.links = version_of(record).identifiers
    return Item(key, record)


def names_in(csl):
    """BibTeX and RIS have one kind of particle, and RIS does not mark where it ends."""
    return {
        role: [
            (surname(name), name.get("given"), name.get("suffix"), " " in name.get("literal", ""))
            for name in csl.get(role, [])
        ]
        for role in NAMES
    }


def essentials(record):
    identifiers = version_of(record).identifiers
    csl = to_csl(record, identifiers)
    return {name: csl.get(name) for name in COMPARED} | names_in(csl) | {"ids": identifiers}


def papers_in(path):
    items = formats.read(path, path.name).records
    return [one for one in items if isinstance(one, PaperRecord) and not one.parent_id]


@pytest.fixture(scope="module")
def real_records():
    records, refused = [], set()
    for path in sorted(real_data("formats").glob("*/*.*")):
        if path.suffix == ".md":
            continue  # notes about the data
        try:
            records += papers_in(path)
        except FormatError:
            refused.add(path.suffix)
    assert refused <= {".rdf"}
    assert len(records) > 1100
    return records


@pytest.mark.parametrize("write", WRITERS)
def test_every_real_record_survives(read_back, real_records, write):
    again = read_back(write([item_of(record) for record in real_records]))
    changed = [
        (before["title"], name, before[name], after[name])
        for before, after in zip(map(essentials, real_records), map(essentials, again), strict=True)
        for name in before
        if before[name] != after[name]
    ]
    assert changed == []


def read_by_pandoc(bibtex):
    command = [require("pandoc"), "--from", "biblatex", "--to", "csljson"]
    return json.loads(subprocess.run(command, input=bibtex, capture_output=True, check=True).stdout)


def test_pandoc_reads_an_export_as_it_reads_the_original():
    def cited(entry):
        year = entry.get("issued", {}).get("date-parts", [[None]])[0][0]
        return [entry["type"], year, *(entry.get(role) for role in NAMES)]

    def agrees(original, exported):
        """A PMLR volume gives its year and editors once, at the top, where pandoc misses them."""
        return all(one in (None, other) for one, other in zip(original, exported, strict=True))

    total, differing = 0, []
    for path in sorted(real_data("formats/bibtex").iterdir()):
        papers = papers_in(path)
        export = write_bibtex([item_of(one, one.citation_key) for one in papers], abstracts=False)
        ours = [(entry["id"], cited(entry)) for entry in read_by_pandoc(export.encode())]
        for entry in read_by_pandoc(path.read_bytes()):
            # An entry with neither title nor link is named in the import's report instead.
            if exported := [one for key, one in ours if key == entry["id"]]:
                total += 1
                if not any(agrees(cited(entry), one) for one in exported):
                    differing.append(entry["id"])
    print(f"{total - len(differing)} of {total} agree. The rest: {', '.join(differing)}")
    assert total > 700
    assert len(differing) <= total / 100


def phrases(*words, most=4):
    return st.lists(st.sampled_from(words), min_size=1, max_size=most).map(" ".join)


TEXT = phrases(
    "Moss", "of", "and", "NeRF", "Größe", "Nguyễn", "卵石", "Теория", "50%", "R&D", "a_b", "{x",
    "y}", "#1", "x,", "Q:", "l'eau", "“so”", "1–2", "~5", "a<b", "@home",
    "$O(n^2)$", "ER  -", "A.",
)  # fmt: skip
TITLE = st.builds(
    "{} {}".format, TEXT, st.sampled_from(["", "<i>Danio rerio</i>", "CO<sub>2</sub> Sinks"])
)
PERSON = st.fixed_dictionaries(
    {
        "family": phrases(
            "Okafor", "Van Gool", "O'Neil", "Šimek", "Ruiz y Paz", "林", "de Wit", most=2
        ),
        "given": phrases("Ada", "H.B.", "Jean-Luc", "Émile", "小雨", "bell", most=2),
    },
    optional={
        "non-dropping-particle": st.sampled_from(["van", "de la", "d'"]),
        "dropping-particle": st.just("von"),
        "suffix": st.sampled_from(["Jr.", "III"]),
    },
)
ORGANISATION = st.sampled_from(
    ["Mausam", "Shore Lab", "Sand and Stone, Inc.", "Fen, Moor & Heath", "World Moss Organization"]
).map(lambda name: {"literal": name})
PEOPLE = st.builds(
    list.__add__,
    st.lists(PERSON | ORGANISATION, min_size=1, max_size=3),
    st.sampled_from([[], [{"literal": "others"}]]),
)
YEAR = st.integers(-800, 2100).filter(bool)
DAY = st.tuples(YEAR, st.integers(1, 12), st.integers(1, 28))
PARTS = st.builds(lambda day, known: list(day[:known]), DAY, st.integers(1, 3))
DATE = st.one_of(
    st.lists(PARTS, min_size=1, max_size=2).map(lambda ends: {"date-parts": sorted(ends)}),
    st.builds(
        lambda year, n: {"date-parts": [[year]], "season": n},
        st.integers(1, 2100),
        st.integers(1, 4),
    ),
    st.sampled_from(["in press", "ca. 1850", "2020a"]).map(lambda text: {"literal": text}),
)
ITEM = st.fixed_dictionaries(
    {"id": st.just("key"), "type": st.sampled_from(sorted(TYPES)), "title": TITLE},
    optional={
        **dict.fromkeys(NAMES, PEOPLE),
        **dict.fromkeys(("container-title", "collection-title", "publisher", "event-title"), TEXT),
        **dict.fromkeys(("volume", "issue", "number"), st.sampled_from(["7", "2-3", "S1"])),
        "issued": DATE,
        "page": st.sampled_from(["7", "3-9", "e12", "iv–xi", "1-3, 7", "12:1-12:9"]),
        "ISBN": st.just("978-0-00-000000-2"),
        "ISSN": st.just("1234-567X"),
        "DOI": st.sampled_from(["10.5555/a_b", "10.5555/(x)1<2>;3-#"]),
        "PMID": st.just("123456"),
        "URL": st.sampled_from(
            ["https://a.example/~b?c=1&d=%20", "https://arxiv.org/abs/2501.00001"]
        ),
        "note": st.just("arXiv: 2501.00002"),
    },
)


@settings(max_examples=60)
@given(item=ITEM)
def test_any_record_survives(read_back, item):
    [record] = read_back(json.dumps([item]))
    assert record.csl["type"] == item["type"]
    for write in WRITERS:
        [again] = read_back(write([item_of(record)]))
        assert essentials(again) == essentials(record), write([item_of(record)])
