import pytest

FILES = {
    "EndNote": "%0 Journal Article\n%T Counting Pebbles\non a Beach\n%A Okafor, Ada\n%A Wei, Li\n"
    "%J Shore\n%D 2024\n%P 3-9\n%R 10.5555/moss.2\n%K moss\nlow tide\n\n%0 Book\n%T Moss\n",
    "PubMed": "\nPMID- 77\nOWN - NLM\nDP  - 2024 Feb 2\nTI  - Counting Pebbles\n      on a Beach\n"
    "PG  - 3-9\nFAU - Okafor, Ada\nAU  - Okafor A\nFAU - Wei, Li\nAU  - Wei L\nJT  - Shore\n"
    "OT  - moss\nOT  - low tide\nAID - S01 [pii]\nAID - 10.5555/moss.2 [doi]\n\n"
    "PMID- 78\nTI  - Moss\n",
    "Web of Science": "FN Clarivate\nVR 1.0\nPT J\nAU Okafor, A\n   Wei, L\nAF Okafor, Ada\n"
    "   Wei, Li\nTI Counting Pebbles\n   on a Beach\nSO Shore\nDT Article\nDE moss; low\n   tide\n"
    "PY 2024\nBP 3\nEP 9\nDI 10.5555/moss.2\nER\n\nPT J\nTI Moss\nER\n\nEF",
}


@pytest.mark.parametrize("name", FILES)
def test_a_tagged_export_gives_its_records_and_not_its_lines(open_file, name):
    reading = open_file(FILES[name])
    first, second = reading.records
    assert reading.format == name
    assert (first.title, second.title) == ("Counting Pebbles on a Beach", "Moss")
    assert (first.authors, first.venue, first.year) == (["Ada Okafor", "Li Wei"], "Shore", 2024)
    assert (first.links[0], first.tags) == ("doi:10.5555/moss.2", ["moss", "low tide"])
    assert (
        first.csl.items()
        >= {"type": "article-journal", "container-title": "Shore", "page": "3-9"}.items()
    )


def test_a_record_quoted_in_another_format_does_not_decide_the_format(open_file):
    assert open_file(f"@misc{{a, title={{T}}, annote={{\n{FILES['PubMed']}}}}}").format == "BibTeX"
