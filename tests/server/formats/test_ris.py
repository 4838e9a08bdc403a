def test_endnote_continues_a_tag_on_further_lines(read_one):
    record = read_one(
        "Provider: Shore Press\n\nTY  - JOUR\nTI  - Pebbles <i>in situ</i>,\nCounted\n"
        "AU  - Okafor, A.\nKW  - moss\nlow tide\nT2  - Shore\nPY  - 2024///\nSP  - 3\nEP  - 9\n"
        "ID  - 889\nL1  - internal-pdf://1/a.pdf\nUR  - https://a.example/1\nhttps://b.example/2\n"
    )
    assert (record.title, record.venue, record.year) == ("Pebbles in situ, Counted", "Shore", 2024)
    assert (record.authors, record.tags) == (["A. Okafor"], ["moss", "low tide"])
    assert (record.url, record.links) == ("https://a.example/1", ["https://b.example/2"])
    assert (record.pdf_url, record.citation_key) == (None, None)
    assert (
        record.csl.items()
        >= {"type": "article-journal", "container-title": "Shore", "page": "3-9"}.items()
    )


def test_a_persons_notes_come_along_and_a_databases_remarks_do_not(read_one):
    record = read_one(
        "TY  - GEN\nTI  - T\nN1  - Export Date: 05 May 2024; Cited By: 2\nN1  - L2030214875\n"
        "N1  - <p>Try <b>this</b>.</p><ul><li>soon</li></ul>\nER  - \n"
    )
    assert [note.body for note in record.notes] == ["Try **this**.\n\n- soon"]


def test_a_record_with_nothing_to_know_it_by_is_named(read):
    empty, paper = read("TY  - JOUR\nPY  - 2020\nTY  - JOUR\nti  - Moss\nER  -")
    assert (empty.where, paper.title) == ("line 1", "Moss")
    assert "no title" in empty.reason
