import gzip
import io
import lzma
import zipfile

import pytest

from postil import formats
from postil.records import problems
from tests.support.format_samples import SAMPLES, atom_feed

BOMB = b"a" * (40 * problems.MEGABYTE)


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def doubling_macros():
    definitions = [f"@string{{m{n + 1} = m{n} # m{n}}}" for n in range(60)]
    return "\n".join(["@string{m0 = {lol}}", *definitions])


REFUSALS = {
    "empty": (lambda: "", "it is empty"),
    "only white space": (lambda: "\ufeff \r\n", "it is empty"),
    "binary": (lambda: bytes(range(256)) * 8, "binary file"),
    "PDF": (lambda: b"%PDF-1.7\n", "it is a PDF"),
    "web page": (lambda: "<!DOCTYPE html><title>Verifying</title>", "web page"),
    "cut-off JSON": (lambda: '{"title": "Peb', "line 1: it is not valid JSON"),
    "JSON without quotes": (lambda: "[{title: 1}]", "not valid JSON"),
    "one broken object": (lambda: '{"a": 1, "b": {"title": "x"} "c"}', "not valid JSON"),
    "cut-off BibTeX": (lambda: "@article{a, title = {Peb", "“title” is never closed"),
    "cut-off XML": (lambda: atom_feed("<entry>")[:-3], "not valid XML"),
    "table without a header": (lambda: "Pebbles,2025\nMoss,2024\n", "add a header row"),
    "deep arrays": (lambda: "[" * 100_000, "limit of 64 levels"),
    "deep objects": (lambda: '{"data":' * 5000 + "1" + "}" * 5000, "limit of 64 levels"),
    "deep lines": (lambda: ('{"a":' * 70 + "1" + "}" * 70 + "\n") * 2, "limit of 64 levels"),
    "deep braces": (lambda: "@misc{a, title = " + "{" * 100_000, "limit of 64 levels"),
    "deep XML": (lambda: atom_feed("<a>" * 100_000), "limit of 64 levels"),
    "XML entities": (lambda: '<!DOCTYPE feed [<!ENTITY a "b">]><feed>&a;</feed>', "entities"),
    "doubling macros": (doubling_macros, "a macro is longer than"),
    "endless line": (lambda: "word " * 1_000_000, "limit of 4,000,000 characters"),
    "endless JSON string": (lambda: '[{"title": "' + "a" * 6_000_000, "limit of 4,000,000"),
    "gzip bomb": (lambda: gzip.compress(BOMB), "expands past the limit"),
    "xz bomb": (lambda: lzma.compress(BOMB, preset=0), "expands past the limit"),
    "xlsx bomb": (lambda: zipped({"xl/workbook.xml": BOMB}), "expands past the limit"),
    "cut-off gzip": (lambda: gzip.compress(SAMPLES["RIS"].encode())[:-9], "cut short"),
    "gzip in gzip": (lambda: gzip.compress(gzip.compress(b"a")), "inside an archive"),
    "other zip": (lambda: zipped({"a.bib": "@misc{a}"}), "not an xlsx workbook"),
    "damaged xlsx": (lambda: zipped({"xl/workbook.xml": "<"}), "damaged"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_an_unusable_file_is_refused_with_its_name_and_the_cause(open_file, case):
    content, cause = REFUSALS[case]
    with pytest.raises(formats.FormatError, match=f"^Cannot import refs: .*{cause}.*\\.$"):
        open_file(content(), "refs")


def test_an_archive_that_shrinks_little_still_meets_the_absolute_limit(open_file, monkeypatch):
    monkeypatch.setattr(problems, "MAX_EXPANDED_BYTES", problems.MEGABYTE)
    with pytest.raises(formats.FormatError, match="past the limit of 1 MB"):
        open_file(gzip.compress(BOMB[: 2 * problems.MEGABYTE]))


@pytest.mark.parametrize(("name", "cause"), [("absent", "no such file"), ("", "a folder")])
def test_a_path_that_is_not_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(formats.FormatError, match=cause):
        formats.read(tmp_path / name, "refs")
