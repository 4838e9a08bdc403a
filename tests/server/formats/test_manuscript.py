import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.formats import FormatError
from postil.formats.manuscript import read_manuscripts


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("manuscript") / "paper.tex"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_manuscripts([path])

    return read


CITING = [
    r"\cite{a,b}",
    "\\cite{ a ,% why\n  b,}",
    r"\citep[see][p.~{[3]}]{a} \Citeauthor*{b}",
    r"\autocites(all)()[1]{a}[2]{b}",
    r"\volcite{3}[4]{a} \nocite{b}",
    r"50\% \cite{a} \url{http://x/%20} \cite{b}",
    r"\newcommand{\see}[2][x]{#1 \cite{#2}} \see{a} \see[y]{b}",
    r"\iffalse \cite{no} \ifx a b \fi \else \cite{a} \fi \cite{b}",
    r"\citation{a} \abx@aux@cite{0}{b} \bibcite{no}{1}",
]
NOT_CITING = [
    r"% \cite{no}",
    r"\\% \cite{no}",
    r"\verb|\cite{no}|",
    r"\begin{verbatim}\cite{no}\end{verbatim}",
    r"\setcitestyle{round} \citestyle{acm} \citetext{no}",
    r"\iffalse \cite{no} \fi",
    "Plain words, {braces} and $x$.",
]


@pytest.mark.parametrize("source", CITING)
def test_the_ways_to_cite(read, source):
    assert list(read(source).keys) == ["a", "b"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*NOT_CITING, None])), st.sampled_from(["\n", "\r\n", "\r"]))
def test_each_citation_is_found_on_its_line_among_what_cites_nothing(read, lines, end):
    source = end.join(line or rf"\cite{{k{at}}}" for at, line in enumerate(lines, 1))
    found = {key: where.rpartition(" ")[2] for key, where in read(source).keys.items()}
    assert found == {f"k{at}": str(at) for at, line in enumerate(lines, 1) if not line}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_editors_encoding(read, encoding):
    source = "Für größere Kiesel siehe \\cite{müller} und die übrigen Bücher."
    assert list(read(source.encode(encoding)).keys) == ["müller"]


def test_included_files_are_read_once_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/one.tex").write_text(r"\cite{a} \input{paper} \input parts/two ")
    (tmp_path / "parts/two.tex").write_text(r"\cite{b}")
    main = tmp_path / "paper.tex"
    main.write_text(r"\include{parts/one}\input{gone}\bibliography{x, y}\end{document}\cite{no}")

    found = read_manuscripts([main])

    assert list(found.keys) == ["a", "b"]
    assert found.bibliographies == [tmp_path / "x.bib", tmp_path / "y.bib"]
    assert found.warnings == [f"{main}, line 1: gone was not found, so it was not read."]


def test_a_key_that_cannot_be_known_is_named(read):
    found = read(r"\cite{\mykey} \nocite{*}")
    assert (found.keys, len(found.warnings)) == ({}, 2)


@pytest.mark.parametrize("content", [b"%PDF-1.7\n\x00\x01\xff", b"PK\x03\x04\x00\x00\x00\x00"])
def test_a_file_that_is_not_text_is_refused(read, content):
    with pytest.raises(FormatError, match=r"paper\.tex cannot be read"):
        read(content)
