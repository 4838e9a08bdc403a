"""Reads BibTeX and BibLaTeX."""

import re
from collections.abc import Iterable, Iterator

from postil.formats.bibtex_syntax import BibtexEntry, read_entries
from postil.formats.latex import latex_to_text, verbatim
from postil.formats.markup import as_markdown, without_tags
from postil.records import values
from postil.records.bibtex_fields import FIELDS, csl_from_bibtex
from postil.records.csl import clean_csl
from postil.records.identifiers import find_identifiers
from postil.records.names import authors_of, given_first
from postil.records.problems import Item, Malformed
from postil.records.record import NoteRecord, PaperRecord
from postil.records.values import line_of, unwrapped, web_address
from postil.records.venues import venue_of

BIBLATEX_NAMES = {
    "journaltitle": "journal",
    "location": "address",
    "date": "year",
    "issue": "number",
    "eprinttype": "archiveprefix",
    "eprintclass": "primaryclass",
    "annotation": "annote",
    "arxivid": "arxiv",  # Mendeley's
}
VOLUME_KINDS = {"proceedings", "book", "collection"}
INHERITED = ["booktitle", "year", "editor", "publisher", "series", "volume", "address", "month"]
MOST_WAITING_FOR_VOLUME = 10_000
NOTE_FIELD = re.compile(r"annote|comment(?:-.+)?|review")
NAME_SEPARATOR = re.compile(r"[{}]|(?<=\s)and(?=\s)|;(?=\s)", re.IGNORECASE)


def read_bibtex(lines: Iterable[str]) -> Iterator[Item]:
    volumes: dict[str, BibtexEntry] = {}
    waiting: list[
        BibtexEntry
    ] = []  # BibTeX wants a volume to come after the entries that refer to it.
    pmlr_volume = None
    for entry in read_entries(lines):
        if isinstance(entry, Malformed):
            yield entry
            continue
        if entry.kind in VOLUME_KINDS:
            volumes[entry.key.lower()] = entry
            # The source of a PMLR volume names it once, at the top.
            pmlr_volume = entry if entry["shortname"] else None
        elif pmlr_volume:
            _inherit(entry, pmlr_volume)
        if entry["crossref"] and len(waiting) < MOST_WAITING_FOR_VOLUME:
            waiting.append(entry)
        else:
            yield values.checked(entry_record(entry), entry.where)
    for entry in waiting:
        if volume := volumes.get(entry["crossref"].lower()):
            _inherit(entry, volume)
        yield values.checked(entry_record(entry), entry.where)


def embedded_record(bibtex: object) -> PaperRecord:
    """The citation that some services put inside their JSON, or an empty record."""
    entry = next(read_entries(values.text_of(bibtex).splitlines(keepends=True)), None)
    return entry_record(entry) if isinstance(entry, BibtexEntry) else PaperRecord()


def _inherit(entry: BibtexEntry, volume: BibtexEntry) -> None:
    for name in INHERITED:
        inherited = volume[name] or (volume["title"] if name == "booktitle" else "")
        entry.fields.setdefault(name, []).append(inherited)


def entry_record(entry: BibtexEntry) -> PaperRecord:
    for biblatex, bibtex in BIBLATEX_NAMES.items():
        entry.fields.setdefault(bibtex, []).extend(entry.fields.get(biblatex, []))
    csl = csl_from_bibtex(entry.kind, {name: _line(entry[name]) for name in FIELDS})
    csl |= clean_csl({"editor": _names(entry["editor"])})
    title = ": ".join(filter(None, [_line(entry["title"]), _line(entry["subtitle"])]))
    abstract = latex_to_text(unwrapped(entry["abstract"]), emphasis=True)
    addresses = [*entry.fields.get("url", []), entry["howpublished"], entry["ee"]]
    return PaperRecord(
        title=line_of(_without_html(title)),
        authors=_names(entry["author"]),
        abstract=unwrapped(_without_html(abstract)),
        venue=venue_of(_line(entry["journal"] or entry["booktitle"])),
        year=values.year_of(entry["year"]),
        url=next(filter(None, (web_address(verbatim(address)) for address in addresses)), None),
        pdf_url=web_address(verbatim(entry["pdf"])),
        links=values.distinct(_links(entry)),
        citation_key=line_of(entry.key),
        csl=csl,
        tags=values.distinct(
            tag
            for name in ("keywords", "keyword", "mendeley-tags", "groups", "mendeley-groups")
            for tag in values.tags_of(_line(entry[name]))
        ),
        notes=[
            NoteRecord(body)
            for name, notes in entry.fields.items()
            if NOTE_FIELD.fullmatch(name)
            for note in notes
            if (body := as_markdown(latex_to_text(note, emphasis=True)))
        ],
    )


def _line(latex: str) -> str:
    return line_of(latex_to_text(line_of(latex))) if latex else ""


def _without_html(text: str) -> str:
    """Crossref's BibTeX has tags and entities in it, and reference managers pass them on."""
    return without_tags(text) if "<" in text or "&" in text else text


def _links(entry: BibtexEntry) -> Iterator[str]:
    for scheme in ("doi", "pmid", "openreview", "arxiv"):
        for value in entry.fields.get(scheme, []):
            yield from values.id_links(scheme, verbatim(value))
    archive = entry["archiveprefix"].strip("{} ").lower() or "arxiv"
    if archive in ("arxiv", "pubmed"):
        yield from values.id_links(archive.replace("pubmed", "pmid"), verbatim(entry["eprint"]))
    # Google Scholar has "arXiv preprint arXiv:2501.11120", and DBLP "CoRR", "abs/2501.11120".
    if venue_of(_line(entry["journal"])) == "arXiv":
        yield from find_identifiers(f"{entry['journal']} {entry['volume']}")
    yield from values.labelled_links(verbatim(f"{entry['note']} {entry['howpublished']}"))


def _names(latex: str) -> list[str]:
    return authors_of(
        [{"literal": _name(name.strip(" ,"))} for name in _split_names(line_of(latex))]
    )


def _split_names(latex: str) -> Iterator[str]:
    depth = start = 0
    for mark in NAME_SEPARATOR.finditer(latex):
        if mark[0] in "{}":
            depth += 1 if mark[0] == "{" else -1
        elif depth == 0:
            yield latex[start : mark.start()]
            start = mark.end()
    yield latex[start:]


def _name(latex: str) -> str:
    if parts := dict(re.findall(r"\b(given|prefix|family|suffix)=([^,]+)", latex)):
        return _line(" ".join(parts.get(p, "") for p in ("given", "prefix", "family", "suffix")))
    is_organisation = re.fullmatch(r"\{[^{}]*\}", latex)
    return _line(latex) if is_organisation else given_first(_line(latex))
