"""A file as people really save it gives the same result as a clean one."""

import codecs
import gzip
import lzma

import pytest

from postil.formats import FormatError
from tests.support.format_samples import ABSTRACTS, AUTHORS, SAMPLES, TITLES

FORMS = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "xz of UTF-16": lambda text: lzma.compress(text.encode("utf-16"), preset=0),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_is_recognised_and_read_however_it_was_saved(open_file, format, form):
    reading = open_file(FORMS[form](SAMPLES[format]))
    records = list(reading.records)

    assert reading.format == format
    assert [record.title for record in records] == TITLES
    assert [record.authors for record in records] == AUTHORS
    assert [record.abstract for record in records] == ABSTRACTS


@pytest.mark.parametrize(
    ("encoding", "title", "author"),
    [
        ("cp1250", "Counting pebbles", "Łukasz Kamień"),
        ("cp1251", "Теория трения", "Иван Соколов"),
        ("cp932", "小石の数え方①", "髙橋"),
        ("gb18030", "关于卵石的研究", "王小明"),
        ("utf-16", "Counting pebbles", "Łukasz Kamień"),
    ],
)
def test_an_encoding_other_than_utf8_is_read_and_named(open_file, encoding, title, author):
    parsed = open_file(f"Title,Author,Year\r\n{title},{author},2020\r\n".encode(encoding))
    assert [(one.title, one.authors) for one in parsed.records] == [(title, [author])]
    assert parsed.encoding.name == encoding
    assert author.split()[0] in parsed.encoding.examples


@pytest.mark.parametrize("content", ["Title\nPebbles\n", "Title\nCafé\n", "\ufeffTitle\nCafé\n"])
def test_utf8_is_not_named(open_file, content):
    assert open_file(content).encoding is None


def test_a_named_encoding_is_used_and_one_that_cannot_be_is_refused(open_file):
    content = "Title\nCafé talk\n".encode("mac-roman")
    assert next(open_file(content, encoding="mac-roman").records).title == "Café talk"
    with pytest.raises(FormatError, match="not in the encoding utf-16"):
        open_file(content, encoding="utf-16")


def test_a_windows_accent_far_into_a_utf8_file_is_read(read):
    padding = '{"title": "Zoë counts"}\n'.encode() * 4000
    assert read(padding + '{"title": "Café – talk"}'.encode("cp1252"))[-1].title == "Café – talk"


@pytest.mark.parametrize("misread_as", ["cp1250", "cp1252"])
def test_utf8_in_a_file_that_is_taken_for_a_code_page_is_repaired(read, misread_as):
    content = "Title,Author\nThe pebble’s weight – a study,Tomás Müller\n".encode()
    [record] = read(content, "upload", misread_as)
    assert (record.title, record.authors) == ("The pebble’s weight – a study", ["Tomás Müller"])


def test_accents_that_were_encoded_twice_are_mended_and_real_ones_are_not(read_one):
    record = read_one('{"title": "SÃO PAULO âgé", "authors": ["JosÃ© RaÃºl", "Åsa Öst"]}')
    assert (record.title, record.authors) == ("SÃO PAULO âgé", ["José Raúl", "Åsa Öst"])


def test_characters_that_no_database_stores_are_dropped(read_one):
    assert read_one(r'{"title": "Peb\u0000bles \ud83d\u001b[0m"}').title == "Pebbles"


def test_a_large_file_is_read_as_it_is_needed(open_file):
    reading = open_file('{"title": "Counting Pebbles, Again and Again"}\n' * 20_000)
    next(reading.records)
    assert 0 < reading.progress() < 0.2
    assert sum(1 for _ in reading.records) == 19_999
    assert reading.progress() == 1
