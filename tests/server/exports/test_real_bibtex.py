"""Exports are compiled by BibTeX itself, with its standard style."""

import subprocess

import pytest

from postil import formats
from postil.exports.bibtex import write_bibtex
from postil.exports.item import Item
from postil.exports.tex import to_tex
from postil.records.record import PaperRecord
from tests.support.data import real_data
from tests.support.provision import require

SOURCES = (
    "arxiv-atom",
    "bibtex",
    "crossref",
    "csl-json",
    "csv",
    "hypothesis",
    "openreview",
    "papercopilot",
    "ris",
    "web-annotation",
)


@pytest.fixture
def compile_bibliography(tmp_path):
    def compile(records):
        items = [Item(f"key{number}", record) for number, record in enumerate(records)]
        (tmp_path / "refs.bib").write_text(write_bibtex(items), encoding="utf-8")
        (tmp_path / "paper.aux").write_text("\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n")
        done = subprocess.run([require("bibtex"), "paper"], cwd=tmp_path, capture_output=True)
        log = done.stdout.decode(errors="replace")
        assert done.returncode == 0, log
        printed = " ".join((tmp_path / "paper.bbl").read_text(encoding="utf-8").split())
        assert printed.count("\\bibitem{") == len(items)
        return printed, log

    return compile


def test_awkward_papers_compile_without_a_warning_and_print_rightly(compile_bibliography):
    papers = [
        PaperRecord(
            title=r"NeRF on $\mathbb{R}^N$: 100% Moss & {More",
            authors=["Émile van der Meer Jr.", "Sand and Stone, Inc.", "李 伟"],
            venue="ICML",
            year=2025,
        ),
        PaperRecord(abstract="An abstract} with no title.\n\n@home"),
        PaperRecord(
            title="Thesis \\",
            authors=["A, B, C, D"],
            year=2001,
            csl={"type": "thesis", "publisher": "U"},
        ),
        PaperRecord(links=["doi:10.5555/{a"], url="https://a.example/}"),
    ]
    printed, log = compile_bibliography(papers)

    assert "Warning" not in log
    assert r"{NeRF} on {$\mathbb{R}^N$}: 100\% moss \& {\textbraceleft}more" in printed
    assert r"{\'E}mile van~der Meer, Jr., {Sand and Stone, Inc.}" in printed
    assert "International Conference on Machine Learning}, 2025" in printed


def test_papers_from_every_real_source_compile(compile_bibliography):
    paths = [path for source in SOURCES for path in real_data(f"formats/{source}").iterdir()]
    paths += real_data("abstracts").glob("*.txt")
    items = [item for path in paths for item in formats.read(path, path.name).records]
    papers = [item for item in items if isinstance(item, PaperRecord)]
    printed, _ = compile_bibliography(papers)
    assert "{NeRF}: {Representing} {Scenes} as" in printed


def test_a_symbol_in_a_formula_becomes_its_command():
    assert to_tex(r"$\ell_∞$ and $α$") == r"$\ell_{\infty}$ and ${\alpha}$"


@pytest.mark.parametrize(
    "title", [r"\input{a}", r"$\input{a}$", r"$\csname input\endcsname$", "$^^5cinput{a}$"]
)
def test_a_title_cannot_make_latex_run_a_command(title):
    tex = to_tex(title)
    assert "input" in tex
    assert not any(command in tex for command in (r"\input", r"\csname", "^^"))
