"""Sorts a record's free text into fields, a note that is cited, and a private note.

Zotero writes its Extra field into BibTeX's and CSL's `note`, which citations print. Nothing marks
which kind of text a file has there. A private remark in a submitted paper does more harm than a
missing "In press", so only what reads as bibliographic is cited.
"""

import re

from postil.formats.markup import as_markdown
from postil.records import values
from postil.records.csl import DATE_VARIABLES, TEXT_VARIABLES, clean_csl
from postil.records.record import NoteRecord, PaperRecord


def _folded(label: str) -> str:
    return re.sub(r"[\s_-]", "", label.lower())


# Zotero keeps in Extra, as "Label: value", the fields that an item's type has no place for.
# People start remarks of their own with these labels, though.
_ORDINARY_WORDS = {
    "note", "status", "references", "title", "issue", "section", "page", "scale", "medium",
    "accessed", "submitted",
}  # fmt: skip
_VARIABLES = {
    **{_folded(name): name for name in {*TEXT_VARIABLES, *DATE_VARIABLES} - _ORDINARY_WORDS},
    "number": "issue",
    "pages": "page",
    "place": "publisher-place",
    "seriestitle": "collection-title",
    "booktitle": "container-title",
    "publicationtitle": "container-title",
    "journalabbreviation": "container-title-short",
    "versionnumber": "version",
}
_IDS = ("arxiv", "doi", "pmid")
_BOOKKEEPING = re.compile(
    r"eprint|conferencename|googlebooksid|oclc|zscc|mag(?:id)?|s2id|adsbibcode|tex\.\w+|qid"
)
_LABELLED = re.compile(r"([\w .-]{2,30}): *(\S.*)")
# Zotero's CSV has spaces where Extra has line breaks.
_JOINED_LINES = re.compile(
    r" (?=(?:Citation Key|arXiv|DOI|PMID|PMCID|ISSN|ISBN|Publisher|Place|Number|_eprint"
    r"|Conference Name|Series Title|tex\.\w+): ?\S)"
)
_ONE_WORD = re.compile(
    r"((?:citation key|arxiv|doi|pmc?id|is[sb]n): ?\S+(?: \[[\w., -]+\])?) ", re.I
)
_BIBLIOGRAPHIC = re.compile(
    r"""\W*(?: in\ (?:press|preparation|revision|(?-i:[A-Z]\w+)) | to\ (?:appear|be\ published)
      | forthcoming | (?:submitted|accepted|published|presented|appeared)\b(?!\ by)
      | under\ review | pre-?print | unpublished | manuscript | working\ paper | technical\ report
      | (?:last\ )?(?:accessed|visited|retrieved) | online\b | available\ (?:at|from|online)
      | (?:advance|early)\ (?:online|access) | e?pub\ ahead | reprint(?:ed)?\b | translat(?:ed|ion)
      | original(?:ly)?\ (?:work\ )?published | first\ published | special\ issue | supplement
      | errat(?:um|a) | corrigendum | retracted | extended\ (?:abstract|version) | edited\ by
      | with\ (?:an?\ )?(?:foreword|preface|introduction|appendix|discussion|contributions)
      | (?:ph\.?\ ?d\.?|master'?s|doctoral)\ (?:thesis|dissertation) | personal\ communication
      | (?:[\w.]+\ ){0,2}(?:version|release)\ v?\d | v\d+\.\d | \w+\ (?:edition|ed\.)\W*$
      | \d+\ (?:pp|pages)\b | (?:article|paper|no\.|vol\.|volume)\ (?:no\.\ |id\ )?\w?\d
      | (?:oral|poster|spotlight)(?:\ presentation)?\W*$ | arxiv\ preprint | https?://\S+$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_PERSONAL = re.compile(
    r"\b(?:(?-i:I)|me|my|we|our|you|but|not|must|should|todo|read|check|ask|reviewers?|probably"
    r"|maybe)\b|[?!](?:\s|$)",
    re.IGNORECASE,
)
# What Scopus, Embase and Web of Science put where a person's notes go.
_DATABASE_NOTE = re.compile(
    r"export date: |(?:cited by(?: \(since \d+\))?|times cited[\w ]*) ?: ?\d"
    r"|[A-Z]{0,3}\d[\d\s-]{5,}$",
    re.IGNORECASE,
)
_CITED_BY = re.compile(r"(?:cited by|times cited)[^:;]{0,40}: ?(\d+)", re.IGNORECASE)


def add_remark(record: PaperRecord, text: str, *, joined: bool = False) -> None:
    """Takes BibTeX's or CSL's `note`, or Zotero's Extra. Call it once the record has its fields.

    With `joined`, the text has spaces in place of its line breaks.
    """
    if _is_database_note(record, text, "note"):
        return
    if joined:
        text = _ONE_WORD.sub("\\1\n", _JOINED_LINES.sub("\n", text))
    lines = [line for line in text.splitlines() if not _is_field(record, values.line_of(line))]
    rest = "\n".join(lines).strip()
    if _BIBLIOGRAPHIC.match(rest) and not _PERSONAL.search(rest) and _is_one_statement(lines):
        record.csl["note"] = values.line_of(rest)
        record.links += values.labelled_links(rest)
    elif rest:
        record.notes.append(NoteRecord(as_markdown(rest)))
    record.links = values.distinct(record.links)


def add_database_note(record: PaperRecord, text: str) -> None:
    """Takes RIS's N1, which is a person's note unless a database wrote it."""
    if not _is_database_note(record, text, "N1") and (body := as_markdown(text)):
        record.notes.append(NoteRecord(body))


def _is_one_statement(lines: list[str]) -> bool:
    """A line that starts anew may be a remark under "In press". Wrapped text starts small."""
    _, *further = (line.strip() for line in lines if line.strip())
    return all(not line[0].isupper() or _BIBLIOGRAPHIC.match(line) for line in further)


def _is_database_note(record: PaperRecord, text: str, field: str) -> bool:
    if not _DATABASE_NOTE.match(text):
        return False
    if record.citation_count is None and (cited := _CITED_BY.search(text)):
        record.citation_count = values.count_of(cited[1])
    _not_used(record, f"{field} (a database's own)")
    return True


def _is_field(record: PaperRecord, line: str) -> bool:
    found = _LABELLED.fullmatch(line)
    if not found:
        return False
    label, value = _folded(found[1]), found[2]
    if label in _IDS and (links := values.id_links(label, value.split()[0])):
        record.links += links
        return " " not in value.partition(" [")[0]
    if label == "citationkey":
        record.citation_key = value
    elif label in _VARIABLES:
        said = clean_csl({_VARIABLES[label]: value})
        record.csl = said | record.csl
        if not said.items() <= record.csl.items():
            _not_used(record, f"Extra: {found[1]}")
    elif _BOOKKEEPING.fullmatch(label) or (label == "section" and len(value.split()) <= 2):
        _not_used(record, f"Extra: {found[1]}")
    else:
        return False
    return True


def _not_used(record: PaperRecord, name: str) -> None:
    if name not in record.unused:
        record.unused.append(name)
