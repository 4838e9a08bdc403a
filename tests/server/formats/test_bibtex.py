import pytest

from postil.records.record import Skipped


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        ("{NeRF}: {Representing} {Scenes}", "NeRF: Representing Scenes"),
        (r"Erd\H{o}s, G{\"o}del, Mart\'{\i}n and Ca\~na", "Erdős, Gödel, Martín and Caña"),
        (r"Fran\c cois {\L}ukasz Stra\ss e {\v{S}}imon", "François Łukasz Straße Šimon"),
        (r"\textit{In Vivo} {\em Moss} \& 5\% More", "In Vivo Moss & 5% More"),
        (r"$\pi_{0.5}$ and $O(\sqrt{n})$", r"$\pi_{0.5}$ and $O(\sqrt{n})$"),
        (r"Code at <anonymized> or {\textless}b{\textgreater}", "Code at <anonymized> or <b>"),
        ("Pages 1--2 --- ``so'' Fig.~3, ~5", "Pages 1–2 — “so” Fig. 3, ~5"),
        (r"See \url{https://a.example/~b/c--d\_e}", "See https://a.example/~b/c--d_e"),
        (r"A \ourmethod{} Study", r"A \ourmethod Study"),
    ],
)
def test_latex_becomes_the_text_that_it_prints(read_one, latex, text):
    assert read_one(f"@misc{{a, title = {{{latex}}}}}").title == text


@pytest.mark.parametrize(
    ("field", "authors"),
    [
        ("Okafor, Ada and Li Wei and others", ["Ada Okafor", "Li Wei"]),
        ("van der Meer, Jr., Jan AND\n Wei, L.", ["Jan van der Meer Jr.", "L. Wei"]),
        ("{Sand and Stone, Inc.} and Ada Anderson", ["Sand and Stone, Inc.", "Ada Anderson"]),
        ("family=Meer, given=Jan, prefix=van, useprefix=true", ["Jan van Meer"]),
    ],
)
def test_names_come_out_given_name_first(read_one, field, authors):
    assert read_one(f"@misc{{a, title = {{T}}, author = {{{field}}}}}").authors == authors


def test_macros_are_expanded_and_joined_in_any_letter_case(read_one):
    record = read_one(
        '@STRING{Proc = "Proceedings of the "}\n@preamble{"x"}\n@comment{jabref-meta: a;}\n'
        "% @misc{hidden, title = {Commented Out}}\n"
        '@InProceedings(Key:1, TITLE = "A {"}B{"}", Year = 2025, month = jul,\n'
        ' booktitle = proc # "42nd " # {International Conference on Machine Learning})'
    )
    assert (record.title, record.citation_key, record.year) == ('A "B"', "Key:1", 2025)
    assert record.venue == "ICML"
    assert record.csl["container-title"].startswith("Proceedings of the 42nd International")


def test_a_zotero_entry_brings_tags_and_notes_but_no_junk_doi_or_local_path(read_one):
    record = read_one(
        "@article{a, title = {T}, doi = {10.1007}, doi = {https://doi.org/10.5555/a\\_b},\n"
        " file = {T.pdf:/home/ada/T.pdf:application/pdf}, url = {file:///home/ada/T.pdf},\n"
        " keywords = {moss, to read}, annote = {First.}, annote = {\\textbf{Second}.}}"
    )
    assert record.links == ["doi:10.5555/a_b"]
    assert record.tags == ["moss", "to read"]
    assert [note.body for note in record.notes] == ["First.", "**Second**."]
    assert len(record.warnings) == 2  # They go into the importer's report, and are not stored.
    record.warnings = []
    assert "/home/ada" not in repr(record)


@pytest.mark.parametrize(
    "fields",
    [
        "eprint = {2501.11120}, archivePrefix = {arXiv}",
        "eprint = {2501.11120}, eprinttype = {arxiv}",
        "journal = {arXiv preprint arXiv:2501.11120}",
        "journal = {CoRR}, volume = {abs/2501.11120}",
        "note = {arXiv: 2501.11120}",
    ],
)
def test_an_arxiv_id_is_found_wherever_programs_put_it(read_one, fields):
    assert read_one(f"@article{{a, {fields}}}").links == ["arxiv:2501.11120"]


def test_biblatex_names_are_understood(read_one):
    record = read_one("@article{a, title={A}, subtitle={B}, journaltitle={Shore}, date={2024-03}}")
    assert (record.title, record.venue, record.year) == ("A: B", "Shore", 2024)


def test_an_entry_inherits_from_the_volume_that_follows_it(read):
    _, paper = read(
        "@inproceedings{a, title = {Pebbles}, crossref = {Shore24}}\n"
        "@proceedings{shore24, title = {Shore Symposium}, year = 2024}"
    )
    assert (paper.title, paper.venue, paper.year) == ("Pebbles", "Shore Symposium", 2024)


@pytest.mark.parametrize("abstract", ["Sets like {a, b are open.", "Sets like a, b} are open."])
@pytest.mark.parametrize("rest", [",\n year = {2025}\n}\n", "\n}\n"])
def test_an_unbalanced_brace_in_an_abstract_loses_nothing(read_one, abstract, rest):
    record = read_one(f"@misc{{a,\n title = {{T}},\n abstract = {{{abstract}}}{rest}")
    assert record.abstract == "Sets like a, b are open."


def test_a_bad_entry_is_named_with_its_line_and_the_rest_are_read(read):
    first, broken, bare, third, fourth = read(
        "@misc{a, title = {One}}\n@misc{b, title {Two}}\n@misc{c, year = 2020}\n"
        "@misc{d, title = {Three}} @misc{e, title = {Four}}"
    )
    assert [first.title, third.title, fourth.title] == ["One", "Three", "Four"]
    assert (broken.where, "where a field was expected" in broken.reason) == ("line 2", True)
    assert bare == Skipped("line 3", "it has no title, abstract, identifier or URL")


def test_mendeleys_ids_and_groups_come_along_and_its_html_does_not(read_one):
    record = read_one(
        "@article{a, title={<i>Moss</i> &amp; <anonymized>}, arxivId={2501.00001},\n"
        r"abstract={{\textless}p{\textgreater}For $a<b$.{\textless}/p{\textgreater}},"
        "mendeley-groups={Thesis,Shore}}"
    )
    assert (record.title, record.abstract) == ("Moss & <anonymized>", "For $a<b$.")
    assert (record.links, record.tags) == (["arxiv:2501.00001"], ["Thesis", "Shore"])


@pytest.mark.parametrize(
    ("latex", "author"),
    [
        (r"Tr{\`{\^a}}n, Vi\d{\^{e}}t", "Việt Trần"),
        (r"\ifmmode \check{Z}\else \v{Z}\fi{}ák, Ji\v r\'\i", "Jiří Žák"),
        (r"{\noopsort{eyck}}{van Eyck}, Jo", "Jo van Eyck"),
        (r"Ada~B. Mu\~noz", "Ada B. Muñoz"),
    ],
)
def test_a_names_latex_becomes_the_text_that_it_prints(read_one, latex, author):
    assert read_one(f"@misc{{a, title = {{T}}, author = {{{latex}}}}}").authors == [author]


def test_the_preambles_commands_and_astronomers_journals_are_expanded(read):
    first, second = read(
        r'@preamble{"\newcommand{\fen}{Fen \kind{Letters}}" # "\def\kind#1{Field #1}"}'
        "\n"
        r"@article{a, title = {T}, journal = {\fen}} @article{b, title = {U}, journal = {\apj}}"
    )
    assert (first.venue, second.venue) == ("Fen Field Letters", "The Astrophysical Journal")


def test_a_command_that_would_fill_the_memory_stays_as_it_is(read_one):
    bomb = "\\a" * 500
    assert (
        read_one(f'@preamble{{"\\def\\a{{{bomb}}}"}}\n@misc{{a, title = {{\\a}}}}').title == "\\a"
    )


def test_an_entry_takes_the_fields_of_its_xdata_and_names_what_is_missing(read_one):
    record = read_one(
        "@xdata{j, journaltitle = {Shore}, xdata = {d}}\n@xdata{d, date = {2018}, xdata = {j}}\n"
        "@article{a, title = {T}, xdata = {j, lost}, rating = {5}}"
    )
    assert (record.venue, record.year, record.unused) == ("Shore", 2018, ["rating"])
    assert record.warnings == ["the entry “lost” that it refers to was not found"]
