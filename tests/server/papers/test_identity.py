import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import Evidence, compare
from postil.papers.version import Version, by_authority, combine
from tests.support.papers import ABSTRACT, FLOCKS, OTHER_ABSTRACT

TITLE, AUTHORS = FLOCKS["title"], FLOCKS["authors"]
STRANGERS = ["Mary Anning", "Inge Lehmann"]


def paper(**changes):
    return Version(**{"title": TITLE, "authors": AUTHORS, "venue": "ICML", "year": 2025} | changes)


def cited(kind, venue="Field Letters", *identifiers, year=2025, title=TITLE, **csl):
    csl = {"type": kind, **csl}
    return paper(title=title, venue=venue, year=year, identifiers=[*identifiers], csl=csl)


def book(year=2025, **csl):
    return cited("book", None, year=year, **csl)


def web_page(path, title=TITLE):
    return cited("webpage", "Lab notes", f"url:lab.example/{path}", title=title)


def evidence(a, b):
    return compare([Fingerprint(a)], [Fingerprint(b)]).evidence


SAME = {
    "an equal identifier": (paper(identifiers=["arxiv:1"]), Version(identifiers=["arxiv:1"])),
    "a retitled preprint": (
        paper(identifiers=["arxiv:1"]),
        paper(title="Wisdom of Drowsy Crowds", identifiers=["arxiv:1"]),
    ),
    "an abstract in other markup": (
        paper(abstract=ABSTRACT),
        Version(abstract=ABSTRACT.replace("**seven**", "\\textbf{seven}") + " Code is online."),
    ),
    "a title in other case and one author's initials": (
        paper(),
        Version(title=TITLE.upper(), authors=["Chatelet, E."]),
    ),
    "a family name written first": (paper(), Version(title=TITLE, authors=["Zhenyi Wang"])),
    "a conference paper and its journal version": (
        paper(identifiers=["pmlr:v1/a"], abstract=ABSTRACT),
        paper(venue="JMLR", year=2027, identifiers=["url:jmlr.org/a"], abstract=OTHER_ABSTRACT),
    ),
    "a changed title at one conference, however it is spelt": (
        paper(),
        paper(
            title="Online Voting for Flocks of Small Sleeping Networks",
            venue="Proceedings of the 42nd International Conference on Machine Learning",
        ),
    ),
    "a talk and a poster of one submission": (
        paper(identifiers=["conference:icml.cc/2025/1", "openreview:abcde"]),
        paper(identifiers=["conference:icml.cc/2025/2", "openreview:abcde"]),
    ),
    "a preprint with a DOI of its own and the journal's version": (
        cited("article-journal", "bioRxiv", "doi:10.1101/2024.01.02.100001", year=2024),
        cited("article-journal", "Field Letters", "doi:10.1000/b"),
    ),
    "a journal's name in full and abbreviated": (
        cited("article-journal", "Journal of Field Letters"),
        cited("article-journal", "J. Field Lett."),
    ),
    "one ISBN in both forms": (book(ISBN="0-00-000001-9"), book(ISBN="978-0-00-000001-9")),
    "one edition in two spellings": (book(edition="2nd ed."), book(edition="Second")),
    "an edited book, by its editors": (
        Version(title="On Weirs", csl={"editor": [{"family": "Reed", "given": "Una"}]}),
        Version(title="On weirs", year=2001, csl={"editor": [{"family": "Reed", "given": "U."}]}),
    ),
    "a PDF under a working title and its paper's page": (
        Version(title="read this first", identifiers=["url:example.org/a.pdf"]),
        paper(pdf_url="https://example.org/a.pdf", identifiers=["url:example.org/a.pdf"]),
    ),
    "a DOI under a working title and its paper's page": (
        Version(title="read this first", identifiers=["doi:10.1/a"]),
        paper(identifiers=["doi:10.1/a"]),
    ),
    "a long title with no authors": (paper(), Version(title=TITLE)),
}
GLACIERS = {"title": "Tracking Glaciers from Orbit", "authors": STRANGERS}
DIFFERENT = {
    "a repeated title": (paper(), paper(authors=STRANGERS, year=2019)),
    "a repeated title whose authors share only initials": (
        paper(authors=["Yi Wang"]),
        paper(authors=["Yang Wang"], year=2019),
    ),
    "a wrong DOI": (
        paper(identifiers=["doi:10.1/x"]),
        paper(**GLACIERS, identifiers=["doi:10.1/x"]),
    ),
    "chapters that share an author and their book's DOI": (
        paper(identifiers=["doi:10.1/x"]),
        paper(
            title=GLACIERS["title"], authors=[AUTHORS[0], *STRANGERS], identifiers=["doi:10.1/x"]
        ),
    ),
    "one group's papers that link to one proceedings page": (
        paper(identifiers=["url:example.org/2025"]),
        paper(title=GLACIERS["title"], identifiers=["url:example.org/2025"]),
    ),
    "two abstracts from one page": (
        Version(abstract=ABSTRACT, identifiers=["url:example.org/2025"]),
        Version(abstract=OTHER_ABSTRACT, identifiers=["url:example.org/2025"]),
    ),
    "an abstract pasted under the wrong paper": (
        paper(abstract=ABSTRACT),
        paper(**GLACIERS, abstract=ABSTRACT),
    ),
    "a placeholder for an abstract": (
        paper(abstract="No abstract available."),
        Version(abstract="No abstract available."),
    ),
    "Part I and Part II with one abstract": (
        paper(title=f"{TITLE}, Part I", abstract=ABSTRACT),
        paper(title=f"{TITLE}, Part II", abstract=ABSTRACT),
    ),
    "Part 2.1 and Part 2.2": (paper(title=f"{TITLE}: Part 2.1"), paper(title=f"{TITLE}: Part 2.2")),
    "two years of one report": (paper(title=f"{TITLE} in 2023"), paper(title=f"{TITLE} in 2024")),
    "a paper and its erratum": (paper(), paper(title=f"Erratum: {TITLE}")),
    "a small group's half-alike titles": (paper(), paper(title="Online Pruning of Small Networks")),
    "a paper and its sequel": (paper(), paper(title=f"{TITLE} II: Waking Up")),
    "two ids from one site in one venue": (
        paper(identifiers=["pmlr:v1/a"]),
        paper(identifiers=["pmlr:v1/b"]),
    ),
    "two arXiv ids": (paper(identifiers=["arxiv:1"]), paper(venue=None, identifiers=["arxiv:2"])),
    "similar titles in different years": (paper(), paper(title=f"Faster {TITLE}", year=2024)),
    "similar titles with unrelated abstracts": (
        paper(abstract=ABSTRACT),
        paper(title=f"Faster {TITLE}", abstract=OTHER_ABSTRACT),
    ),
    "one author's half-alike titles": (
        paper(authors=AUTHORS[:1]),
        paper(authors=AUTHORS[:1], title="Online Pruning of Small Networks"),
    ),
    "two DOIs": (
        paper(identifiers=["doi:10.1/a"]),
        paper(venue="JMLR", identifiers=["doi:10.2/b"]),
    ),
    "two ISBNs": (book(ISBN="978-0-00-000001-9"), book(ISBN="978-0-00-000002-6")),
    "two editions": (book(edition="1"), book(edition="3")),
    "a book and its later edition": (book(1990), book(edition="2")),
    "two books": (cited("chapter", "Northern Weirs"), cited("chapter", "Southern Locks")),
    "two journals": (cited("article-journal"), cited("article-journal", "Pond Review")),
    "a thesis and the article made of it": (cited("thesis", None), cited("article-journal")),
    "one author's introductions": (
        paper(title="Introduction", venue=None),
        paper(title="Introduction", venue=None, year=2019),
    ),
    "two editorials of one year": (
        cited("article-journal", title="Editorial", issue="1"),
        cited("article-journal", title="Editorial", issue="2"),
    ),
    "two files in one viewer": (
        Version(title="PDF.js viewer", identifiers=["pdf:1"]),
        Version(title="PDF.js viewer", identifiers=["pdf:2"]),
    ),
    "one author's chapters with their book's DOI": (
        cited("chapter", "Weirs", "doi:10.1/x", title="Flow over low weirs"),
        cited("chapter", "Weirs", "doi:10.1/x", title="Fish passes at weirs"),
    ),
    "a short title with no authors": (paper(title="Editorial"), Version(title="Editorial")),
}


@pytest.mark.parametrize("case", SAME)
def test_these_are_one_paper_and_can_find_each_other(case):
    a, b = SAME[case]
    assert evidence(a, b) == evidence(b, a) > Evidence.DOUBT
    assert Fingerprint(a).keys & Fingerprint(b).keys or set(a.identifiers) & set(b.identifiers)


@pytest.mark.parametrize("case", DIFFERENT)
def test_these_are_never_joined(case):
    a, b = DIFFERENT[case]
    assert evidence(a, b) == evidence(b, a) <= Evidence.DOUBT


def test_a_contradiction_with_any_version_of_a_paper_counts():
    listed = Fingerprint(paper(identifiers=["conference:icml.cc/2025/1"]))
    sibling = Fingerprint(paper(title=f"Faster {TITLE}", identifiers=["conference:icml.cc/2025/2"]))
    final = Fingerprint(paper(identifiers=["pmlr:v1/a"]))
    assert compare([sibling], [final]).same
    assert not compare([sibling], [final, listed]).same


def test_a_paper_shows_its_fullest_reviewed_version_in_any_order():
    preprint = paper(title="Draft", abstract="Early", venue="arXiv", year=2024)
    listing = paper(title="Working title", pdf_url="https://example.org/a.pdf")
    final = paper(abstract=ABSTRACT)
    for versions in ([preprint, listing, final], [final, listing, preprint]):
        shown = combine(by_authority(versions))
        assert (shown.title, shown.year, shown.pdf_url) == (TITLE, 2025, listing.pdf_url)


def test_a_preprint_lends_its_abstract_but_nothing_of_its_citation():
    preprint = cited("article", "arXiv", year=2024, number="2401.00001")
    preprint.abstract = ABSTRACT
    shown = combine(by_authority([cited("article-journal", page="1-9"), preprint]))
    assert (shown.venue, shown.year, shown.abstract) == ("Field Letters", 2025, ABSTRACT)
    assert shown.csl == {"type": "article-journal", "page": "1-9"}


def test_a_record_need_fit_only_its_own_publication_of_a_merged_paper():
    merged = [paper(identifiers=["doi:10.1/a"]), paper(venue="JMLR", identifiers=["doi:10.2/b"])]
    update = paper(identifiers=["doi:10.1/a"], abstract=ABSTRACT)
    assert compare([Fingerprint(update)], [*map(Fingerprint, merged)]).same


versions = st.builds(
    Version,
    title=st.none() | st.sampled_from([TITLE, f"{TITLE} II"]) | st.text(max_size=30),
    authors=st.lists(st.sampled_from(AUTHORS) | st.text(max_size=8), max_size=4),
    abstract=st.sampled_from([None, ABSTRACT, OTHER_ABSTRACT, "?"]),
    venue=st.sampled_from([None, "ICML"]),
    year=st.sampled_from([None, 2025]),
    csl=st.sampled_from([{}, {"type": "chapter"}, {"type": "book", "edition": "2"}]),
    identifiers=st.lists(st.sampled_from(["doi:10.1/a", "doi:10.1/b", "pmlr:v1/a", "url:a.org"])),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(versions, versions)
def test_identity_does_not_depend_on_which_record_came_first(a, b):
    assert evidence(a, b) == evidence(b, a)


def test_match_keys_are_a_stored_format_and_stay_as_they_are():
    assert sorted(Fingerprint(paper(abstract=ABSTRACT)).keys) == [
        -1931812567,
        -1910594253,
        -1607827824,
        -1336943185,
        -315179970,
        1086924017,
        1887925801,
    ]


def test_a_web_page_is_known_by_its_address_alone():
    assert evidence(web_page("post"), web_page("post", "A new heading")) == Evidence.IDENTIFIER
    assert evidence(web_page("post"), web_page("other")) == Evidence.NONE
    assert evidence(web_page("post"), paper()) == Evidence.NONE
