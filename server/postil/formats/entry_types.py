"""The kinds of publication, as each format names them. Postil keeps BibTeX's name."""

import re
from typing import NamedTuple


class EntryType(NamedTuple):
    ris: str
    csl: str
    other_names: str = ""  # BibLaTeX's, Zotero's, Crossref's and other databases'


ENTRY_TYPES = {
    "article": EntryType(
        "JOUR", "article-journal", "journalArticle magazineArticle EJOUR MGZN article-magazine"
    ),
    "inproceedings": EntryType(
        "CPAPER",
        "paper-conference",
        "CONF conference conferencePaper proceedings-article conferenceProceedings"
        " proceedingsPaper",
    ),
    "incollection": EntryType("CHAP", "chapter", "inbook bookSection book-chapter"),
    "book": EntryType("BOOK", "book", "monograph edited-book collection EDBOOK"),
    "proceedings": EntryType("BOOK", "book"),
    "phdthesis": EntryType("THES", "thesis", "dissertation"),
    "mastersthesis": EntryType("THES", "thesis"),
    "techreport": EntryType("RPRT", "report"),
    "unpublished": EntryType("UNPB", "manuscript"),
    "misc": EntryType(
        "GEN",
        "document",
        "preprint posted-content online webpage ELEC post-weblog blogPost software dataset",
    ),
}


def _folded(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


_BY_NAME = {
    _folded(name): kind
    for kind, names in reversed(ENTRY_TYPES.items())
    for name in [kind, names.ris, names.csl, *names.other_names.split()]
}


def bibtex_type(name: str) -> str | None:
    return _BY_NAME.get(_folded(name))


def container_field(kind: str | None, container: object) -> dict[str, object]:
    """The journal or book that holds a paper, under the name that BibTeX gives it."""
    if kind == "article":
        return {"journal": container}
    return {"booktitle": container} if kind in ("inproceedings", "incollection") else {}
