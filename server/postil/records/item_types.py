"""CSL's item types, and what other formats call them."""

import re
from typing import NamedTuple


class ItemType(NamedTuple):
    bibtex: str = "misc"
    ris: str = "GEN"
    # In BibLaTeX, RIS, EndNote, Zotero, Crossref and other databases.
    other_names: str = ""


# Where several types share a name in BibTeX or RIS, it is read as the first.
TYPES = {
    "document": ItemType(other_names="generic other"),
    "article-journal": ItemType(
        "article", "JOUR", "journalArticle EJOUR JFULL INPR ABST electronicArticle suppperiodical"
    ),
    "article-magazine": ItemType("article", "MGZN", "magazineArticle magazine"),
    "article-newspaper": ItemType("article", "NEWS", "newspaperArticle newspaper"),
    "paper-conference": ItemType(
        "inproceedings",
        "CPAPER",
        "CONF conference conferencePaper proceedings-article conferenceProceedings"
        " proceedingsPaper",
    ),
    "chapter": ItemType(
        "incollection",
        "CHAP",
        "inbook bookSection book-chapter book-part ECHAP bookinbook suppbook suppcollection",
    ),
    "book": ItemType(
        "book",
        "BOOK",
        "monograph edited-book reference-book EDBOOK EBOOK electronicBook proceedings manual"
        " collection reference mvbook mvcollection mvproceedings mvreference",
    ),
    "thesis": ItemType("phdthesis", "THES", "mastersthesis dissertation"),
    "report": ItemType("techreport", "RPRT", "GOVDOC governmentDocument"),
    "manuscript": ItemType("unpublished", "UNPB", "MANSCPT unpublishedWork"),
    "article": ItemType(other_names="preprint posted-content"),
    "webpage": ItemType("online", "ELEC", "WEB electronic www"),
    "post-weblog": ItemType("online", "BLOG", "blogPost"),
    "post": ItemType("online", "ELEC", "forumPost"),
    "software": ItemType("software", "COMP", "computerProgram"),
    "dataset": ItemType("dataset", "DATA", "DBASE AGGR"),
    "patent": ItemType("patent", "PAT"),
    "pamphlet": ItemType("booklet", "PAMP"),
    "entry-encyclopedia": ItemType(
        "incollection", "ENCYC", "inreference encyclopediaArticle encyclopedia reference-entry"
    ),
    "entry-dictionary": ItemType("incollection", "DICT", "dictionaryEntry dictionary"),
    "entry": ItemType("incollection"),
    "standard": ItemType(ris="STAND"),
    "speech": ItemType(ris="SLIDE", other_names="presentation"),
    "motion_picture": ItemType(ris="VIDEO", other_names="MPCT ADVS film movie videoRecording"),
    "broadcast": ItemType(other_names="radioBroadcast tvBroadcast podcast"),
    "song": ItemType(ris="SOUND", other_names="audio audioRecording"),
    "musical_score": ItemType(ris="MUSIC"),
    "graphic": ItemType(ris="ART", other_names="artwork image"),
    "figure": ItemType(ris="FIGURE", other_names="CHART"),
    "map": ItemType(ris="MAP"),
    "legal_case": ItemType(ris="CASE", other_names="jurisdiction"),
    "legislation": ItemType(ris="STAT", other_names="statute"),
    "bill": ItemType(ris="BILL"),
    "hearing": ItemType(ris="HEAR"),
    "regulation": ItemType(ris="LEGAL"),
    "personal_communication": ItemType(ris="PCOMM", other_names="ICOMM email instantMessage"),
    "classic": ItemType(ris="CLSWK"),
    "periodical": ItemType(ris="SER"),
    "review": ItemType("article", "JOUR"),
    "review-book": ItemType("article", "JOUR"),
    **dict.fromkeys(("collection", "event", "interview", "performance", "treaty"), ItemType()),
}
_WORK = ("title", "author", "issued")
REQUIRED = {
    **dict.fromkeys(("document", "article", "manuscript", "software", "dataset", "patent"), _WORK),
    **dict.fromkeys(
        ("article-journal", "article-magazine", "article-newspaper", "paper-conference"),
        (*_WORK, "container-title"),
    ),
    "chapter": (*_WORK, "container-title", "publisher"),
    **dict.fromkeys(("book", "thesis", "report"), (*_WORK, "publisher")),
    **dict.fromkeys(("webpage", "post-weblog", "post"), ("title", "URL")),
}


def _folded(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())


# Outside CSL, "article" and "review" are a journal's articles, and "collection" is a book.
_BY_NAME = {_folded(kind): kind for kind in TYPES} | {
    _folded(name): kind
    for kind, names in reversed(TYPES.items())
    for name in (names.bibtex, names.ris, *names.other_names.split())
}
_BY_NAME["review"] = "article-journal"


def implied_type(name: str, *, on_arxiv: bool) -> str:
    """BibTeX and RIS have no type for a preprint: it is a general entry with an arXiv id."""
    kind = item_type(name) or "document"
    return "article" if kind == "document" and on_arxiv else kind


def item_type(name: str) -> str | None:
    """The CSL type for any other format's name of one."""
    return _BY_NAME.get(_folded(name))
