"""A whole record reaches the database from a page, a file or the released version's tables."""

import json

import pytest
from sqlalchemy import create_engine, text

from postil.core import migrations
from postil.core.settings import Settings
from postil.records.bibtex_fields import csl_from_citation
from tests.support.papers import save

CHAPTER = {
    "type": "incollection",
    "booktitle": "Shores",
    "editor": "Jo van Eyck and Li Wei Jr.",
    "series": "Tides",
    "number": "4",
    "pages": "3--9",
    "month": "13--19 Jul",
    "publisher": "Cairn",
    "organization": "Fen Society",
}
THESIS = {"type": "mastersthesis", "school": "Fen College", "note": "In Gaelic"}


def cited(api, paper_id):
    return api.get(f"/papers/{paper_id}/citation", format="bibtex").json["text"]


def test_a_saved_page_is_cited_as_its_tags_state(api):
    csl = {"type": "article-journal", "container-title": "Shore", "volume": "7", "page": "3–9"}
    csl |= {"issued": {"raw": "2025/03/04"}, "unknown": "dropped"}
    claim = {"title": "Moss", "authors": ["Van Damme, Lea", "Shore Survey Team"], "year": 2025}
    paper_id = save(api, claim, csl=csl, citation_count=12)

    assert cited(api, paper_id) == (
        "@article{vandamme2025moss,\n  title = {Moss},\n"
        "  author = {Van Damme, Lea and {Shore Survey Team}},\n"
        "  year = {2025},\n  month = mar,\n  day = {4},\n"
        "  journal = {Shore},\n  volume = {7},\n  pages = {3--9},\n}\n"
    )
    paper = api.get(f"/papers/{paper_id}").json
    assert paper["authors"] == ["Lea Van Damme", "Shore Survey Team"]
    assert (paper["venue"], paper["citation_count"]) == ("Shore", 12)
    assert paper["csl"]["issued"] == {"date-parts": [[2025, 3, 4]]}
    assert "unknown" not in paper["csl"]


def test_a_key_is_spelt_in_latin_letters_whatever_the_script(api):
    paper_id = save(api, {"title": "Мох и лёд", "authors": ["Орлова, Анна"], "year": 1950})
    assert cited(api, paper_id).startswith("@misc{orlova1950mokh,")


@pytest.mark.parametrize("citation", [CHAPTER, THESIS, {"pages": "1--2"}, {}])
def test_a_stored_citation_migrates_as_an_old_account_export_is_read(
    new_database, tmp_path, citation
):
    engine = create_engine(Settings(tmp_path, new_database()).database_url)
    migrations.migrate(engine, "0011")
    with engine.begin() as connection:
        connection.execute(
            text(
                "INSERT INTO papers (id, year, authors, citation, catalogue, sample, shared,"
                " combined, created_at) VALUES ('p', 2014, '[]', :citation, true, false, false,"
                " false, '2025-01-01')"
            ),
            {"citation": json.dumps(citation)},
        )
    migrations.migrate(engine, "0013")
    with engine.connect() as connection:
        stored = json.loads(connection.scalar(text("SELECT CAST(csl AS TEXT) FROM papers")))
    engine.dispose()

    assert stored == csl_from_citation(citation, 2014)
    if citation is CHAPTER:
        assert stored["editor"][1] == {"family": "Wei", "given": "Li", "suffix": "Jr."}
        assert (stored["type"], stored["issued"]) == ("chapter", {"date-parts": [[2014, 7]]})
