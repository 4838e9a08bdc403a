"""Reads BibTeX and BibLaTeX."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from postil.formats.bibtex_names import read_names
from postil.formats.bibtex_syntax import BibtexEntry, read_entries
from postil.formats.latex import HTML, MARKDOWN, latex_to_text, verbatim
from postil.formats.latex_macros import Macros, journal_name
from postil.formats.markup import as_markdown, without_tags
from postil.formats.remarks import add_remark
from postil.formats.rich_titles import set_title
from postil.formats.unread import bare_links, warn_of_unread
from postil.records import values
from postil.records.bibtex_fields import (
    CONTAINERS,
    FIELDS,
    NAME_FIELDS,
    PUBLISHERS,
    csl_from_bibtex,
)
from postil.records.csl import venue_in
from postil.records.dates import year_in
from postil.records.identifiers import find_identifiers
from postil.records.names import display_names
from postil.records.problems import Item, Malformed
from postil.records.record import NoteRecord, PaperRecord
from postil.records.values import line_of, unwrapped, web_address
from postil.records.venues import VENUES, venue_of

OTHER_NAMES = {
    "journaltitle": "journal",
    "location": "address",
    "eid": "pages",
    "articleno": "pages",
    "numpages": "pagetotal",
    "langid": "language",
    "lastaccessed": "urldate",
    "eprinttype": "archiveprefix",
    "eprintclass": "primaryclass",
    "annotation": "annote",
    "arxivid": "arxiv",  # Mendeley's
}
ID_FIELDS = ("doi", "pmid", "openreview", "arxiv")
TAG_FIELDS = ("keywords", "keyword", "mendeley-tags", "groups", "mendeley-groups")
ADDED_FIELDS = ("date-added", "creationdate", "added-at")
NOTE_FIELD = re.compile(r"annote|comment(?:-.+)?|review")
USED = {*FIELDS, *NAME_FIELDS, *OTHER_NAMES, *ID_FIELDS, *TAG_FIELDS, *ADDED_FIELDS}
USED |= {"title", "subtitle", "abstract", "url", "ee", "pdf", "eprint", "archiveprefix"}
USED |= {"identifiers", "crossref", "xdata", "key"}
REPEATABLE = {*ID_FIELDS, *TAG_FIELDS, "url"}
# Several of these fill one variable, such as `school` and `publisher`.
RIVALS = {*CONTAINERS, *PUBLISHERS, "issue"}
ARCHIVES = {"arxiv": "arxiv", "pubmed": "pmid"}
VOLUME_KINDS = {"proceedings", "book", "collection", "mvbook", "mvcollection", "mvproceedings"}
INHERITED = (
    "booktitle", "year", "month", "date", "editor", "publisher", "series", "volume", "address",
    "isbn", "organization", "edition",
)  # fmt: skip
MOST_WAITING = 10_000
MOST_XDATA = 20
CASE_CHANGE = re.compile(r"\\[a-zA-Z]+|\\.|[{}]|([^\\{}]+)")


def read_bibtex(lines: Iterable[str]) -> Iterator[Item]:
    parents: dict[str, BibtexEntry] = {}
    # BibTeX wants a volume to come after the entries that refer to it.
    waiting: list[BibtexEntry] = []
    macros = Macros()
    pmlr_volume = None
    for entry in read_entries(lines):
        if isinstance(entry, Malformed):
            yield entry
            continue
        if entry.kind == "preamble":
            macros.define(entry["text"])
            continue
        _standardise(entry, macros)
        if entry.kind in VOLUME_KINDS or entry.kind == "xdata":
            parents[entry.key.lower()] = entry
            # The source of a PMLR volume names it once, at the top.
            pmlr_volume = entry if entry["shortname"] else None
        elif pmlr_volume:
            _inherit(entry, pmlr_volume, INHERITED)
        if entry.kind == "xdata":
            continue
        if (entry["crossref"] or entry["xdata"]) and len(waiting) < MOST_WAITING:
            waiting.append(entry)
        else:
            yield _with_parents(entry, parents)
    for entry in waiting:
        yield _with_parents(entry, parents)


def embedded_record(bibtex: object) -> PaperRecord:
    """The citation that some services put inside their JSON, or an empty record."""
    items = read_bibtex(values.text_of(bibtex).splitlines(keepends=True))
    record = next((item for item in items if isinstance(item, PaperRecord)), PaperRecord())
    record.unused, record.warnings = [], []
    return record


def _standardise(entry: BibtexEntry, macros: Macros) -> None:
    fields = {name: [*map(macros.expand, texts)] for name, texts in entry.fields.items()}
    for name in [name for name in fields if name in OTHER_NAMES]:
        fields.setdefault(OTHER_NAMES[name], []).extend(fields[name])
    if "journal" in fields:
        fields["journal"] = [*map(journal_name, fields["journal"])]
    entry.fields = fields


def _with_parents(entry: BibtexEntry, parents: dict[str, BibtexEntry]) -> Item:
    missing = _take_xdata(entry, parents)
    if key := entry["crossref"].strip():
        if volume := parents.get(key.lower()):
            _take_xdata(volume, parents)
            _inherit(entry, volume, INHERITED)
            if not entry["booktitle"]:
                entry.fields["booktitle"] = [volume["title"]]
        else:
            missing.append(key)
    record = _record(entry)
    record.warnings += [
        f"the entry “{key[:60]}” that it refers to was not found" for key in missing
    ]
    return values.checked(record, entry.where)


def _take_xdata(entry: BibtexEntry, parents: dict[str, BibtexEntry]) -> list[str]:
    """Returns the keys that name nothing. An @xdata entry may refer to further ones."""
    keys, missing = values.distinct(map(str.strip, entry["xdata"].split(","))), []
    for key in islice(keys, MOST_XDATA):
        if parent := parents.get(key.lower()):
            _inherit(entry, parent, parent.fields)
            further = map(str.strip, parent["xdata"].split(",")[:MOST_XDATA])
            keys += [one for one in further if one and one not in keys]
        else:
            missing.append(key)
    return missing


def _inherit(entry: BibtexEntry, parent: BibtexEntry, names: Iterable[str]) -> None:
    is_dated = entry["year"] or entry["date"]
    for name in names:
        if parent[name] and not entry[name] and not (name == "date" and is_dated):
            entry.fields[name] = [parent[name]]


def _record(entry: BibtexEntry) -> PaperRecord:
    links = values.distinct(_links(entry))
    addresses = [*entry.fields.get("url", []), entry["howpublished"], entry["ee"]]
    fields = {name: _line(entry[name]) for name in entry.fields if name in FIELDS}
    fields.pop("note", None)
    if web_address(fields.get("howpublished")) and " " not in fields["howpublished"]:
        del fields["howpublished"]
    on_arxiv = "arxiv:" in f"{links} {entry['note']}".lower()
    csl = csl_from_bibtex(entry.kind, fields, on_arxiv=on_arxiv)
    for name, variable in NAME_FIELDS.items():
        if entry[name] and (names := read_names(entry[name])):
            csl[variable] = names
    venue = venue_in(csl)
    # `howpublished` is free text, such as "Available on request".
    if not (fields.get("journal") or fields.get("booktitle") or venue in (*VENUES, "arXiv")):
        venue = venue if csl["type"] != "document" else None
    record = PaperRecord(
        authors=display_names(csl.get("author", [])),
        abstract=unwrapped(_without_html(latex_to_text(unwrapped(entry["abstract"]), MARKDOWN))),
        venue=venue,
        year=year_in(csl.get("issued")),
        url=next(filter(None, (web_address(verbatim(address)) for address in addresses)), None),
        pdf_url=web_address(verbatim(entry["pdf"])),
        links=links,
        citation_key=line_of(entry.key),
        csl=csl,
        added_at=next(filter(None, (values.time_of(entry[name]) for name in ADDED_FIELDS)), None),
        tags=values.distinct(
            _line(tag.replace("\\,", ","))  # JabRef's comma within a name, not LaTeX's space
            for name in TAG_FIELDS
            for text in entry.fields.get(name, ())
            for tag in values.tags_of(line_of(text))
        ),
        notes=[
            NoteRecord(body)
            for name, notes in entry.fields.items()
            if NOTE_FIELD.fullmatch(name)
            for note in notes
            if (body := as_markdown(latex_to_text(note, MARKDOWN)))
        ],
    )
    title = line_of(": ".join(filter(None, [entry["title"], entry["subtitle"]])))
    set_title(record, latex_to_text(title, HTML))
    record.unused = [*_unused(entry, fields, record)]
    given = {name: verbatim(entry[name]) for name in (*ID_FIELDS, "url") if name in entry.fields}
    added = next(filter(None, (entry[name] for name in ADDED_FIELDS)), None)
    warn_of_unread(
        record, given | {"year": fields.get("date") or fields.get("year"), "added": added}
    )
    if kept := _words_in_braces(title):
        csl.setdefault("custom", {})["keep-case"] = " ".join(kept)
    # An export gives an untitled paper a note, so that its citation prints something.
    if entry["note"] and (title or not entry["note"].startswith("Untitled: ")):
        add_remark(record, latex_to_text(entry["note"]))
    return record


def _unused(entry: BibtexEntry, lines: dict[str, str], record: PaperRecord) -> Iterator[str]:
    for name, texts in entry.fields.items():
        if not entry[name] or NOTE_FIELD.fullmatch(name) or name in REPEATABLE:
            continue
        if (
            name not in USED
            or (name == "pdf" and not record.pdf_url)
            or (name == "eprint" and _archive(entry) not in ARCHIVES)
            or (
                name in RIVALS and lines.get(name) not in (None, record.title, *record.csl.values())
            )
        ):
            yield name
        elif len(texts) > 1 and len(values.distinct(map(line_of, texts))) > 1:
            yield f"{name} (a second one)"


def _words_in_braces(title: str) -> list[str]:
    """The capitalised words, such as "{B}ayes", that a style may not put in lower case."""
    if "{" not in title:
        return []
    protects = [False]

    def lowered(token: re.Match[str]) -> str:
        if token[0] == "{":  # An accent's braces, as in {\"O}, protect nothing.
            protects.append(protects[-1] or not title.startswith("\\", token.end()))
        elif token[0] == "}" and len(protects) > 1:
            protects.pop()
        return token[0].lower() if token[1] and not protects[-1] else token[0]

    words = re.findall(r"\w+", latex_to_text(CASE_CHANGE.sub(lowered, title)))
    # The writer keeps the first word's capital, and any word with further capitals, by itself.
    return values.distinct(word for word in words[1:] if word == word.capitalize() != word.lower())


def _line(latex: str) -> str:
    return line_of(_without_html(latex_to_text(line_of(latex)))) if latex else ""


def _without_html(text: str) -> str:
    """Crossref's BibTeX has tags and entities in it, and reference managers pass them on."""
    return without_tags(text) if "<" in text or "&" in text else text


def _archive(entry: BibtexEntry) -> str:
    return entry["archiveprefix"].strip("{} ").lower() or "arxiv"


def _links(entry: BibtexEntry) -> Iterator[str]:
    for scheme in ID_FIELDS:
        for value in entry.fields.get(scheme, []):
            yield from values.id_links(scheme, verbatim(value))
    if scheme := ARCHIVES.get(_archive(entry), ""):
        yield from values.id_links(scheme, verbatim(entry["eprint"]))
    yield from bare_links(verbatim(entry["url"]))
    yield from filter(None, (web_address(verbatim(url)) for url in entry.fields.get("url", [])[1:]))
    # Google Scholar has "arXiv preprint arXiv:2501.11120", and DBLP "CoRR", "abs/2501.11120".
    if venue_of(_line(entry["journal"])) == "arXiv":
        yield from find_identifiers(f"{entry['journal']} {entry['volume']}")
    yield from values.labelled_links(verbatim(entry["howpublished"]))
    yield from verbatim(entry["identifiers"]).split()
