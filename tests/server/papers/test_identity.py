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


versions = st.builds(
    Version,
    title=st.none() | st.sampled_from([TITLE, f"{TITLE} II"]) | st.text(max_size=30),
    authors=st.lists(st.sampled_from(AUTHORS) | st.text(max_size=8), max_size=4),
    abstract=st.sampled_from([None, ABSTRACT, OTHER_ABSTRACT, "?"]),
    venue=st.sampled_from([None, "ICML"]),
    year=st.sampled_from([None, 2025]),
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
