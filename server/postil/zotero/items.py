"""Writes a paper as a new item of Zotero's."""

from collections.abc import Container

from postil.exports.item import Item
from postil.records.names import OTHERS, Name, surname
from postil.records.record import Csl
from postil.records.values import Json, list_of, object_of, text_of

# By CSL's type. Any other is a document.
_TYPES = {
    "article": "preprint",
    "article-journal": "journalArticle",
    "article-magazine": "magazineArticle",
    "article-newspaper": "newspaperArticle",
    "book": "book",
    "chapter": "bookSection",
    "dataset": "dataset",
    "entry-dictionary": "dictionaryEntry",
    "entry-encyclopedia": "encyclopediaArticle",
    "manuscript": "manuscript",
    "paper-conference": "conferencePaper",
    "patent": "patent",
    "post": "forumPost",
    "post-weblog": "blogPost",
    "report": "report",
    "review": "journalArticle",
    "review-book": "journalArticle",
    "software": "computerProgram",
    "speech": "presentation",
    "standard": "standard",
    "thesis": "thesis",
    "webpage": "webpage",
}
# The names that a variable's field has in the various types of item.
_FIELDS = {
    "title": "title",
    "abstract": "abstractNote",
    "container-title": "publicationTitle proceedingsTitle bookTitle websiteTitle blogTitle"
    " forumTitle encyclopediaTitle dictionaryTitle",
    "container-title-short": "journalAbbreviation",
    "title-short": "shortTitle",
    "event-title": "conferenceName meetingName",
    "collection-title": "series seriesTitle",
    "collection-number": "seriesNumber",
    "volume": "volume",
    "issue": "issue",
    "page": "pages",
    "number-of-pages": "numPages",
    "number": "reportNumber patentNumber number",
    "edition": "edition",
    "version": "versionNumber",
    "genre": "thesisType reportType manuscriptType presentationType websiteType genre type",
    "publisher": "publisher university institution repository company",
    "publisher-place": "place",
    "issued": "date issueDate",
    "language": "language",
    "URL": "url",
    "DOI": "DOI",
    "ISBN": "ISBN",
    "ISSN": "ISSN",
    "PMID": "PMID",
    "PMCID": "PMCID",
}
_ROLES = {
    "editor": "editor",
    "translator": "translator",
    "collection-editor": "seriesEditor",
    "container-author": "bookAuthor",
}


def type_of(paper: Item) -> str:
    return _TYPES.get(paper.csl.get("type", ""), "document")


def new_item(paper: Item, blank: Json, creator_types: Container[str]) -> Json:
    """`blank` is Zotero's template for the type. What that has no field for goes into Extra, as
    "variable: value", where Zotero's citations find it."""
    csl = paper.csl
    variables = csl | {
        "title": csl.get("title") or paper.label,
        "issued": _date(object_of(csl.get("issued"))),
        "URL": paper.url,
    }
    item: Json = {"itemType": type_of(paper), "creators": _creators(csl, blank, creator_types)}
    extra = []
    for variable, names in _FIELDS.items():
        if value := text_of(variables.get(variable)):
            if field := next((name for name in names.split() if name in blank), None):
                item[field] = value
            else:
                extra.append(f"{variable}: {' '.join(value.split())}")
    if arxiv := paper.identifier("arxiv"):
        if "archiveID" in blank:
            item["archiveID"] = f"arXiv:{arxiv}"
        else:
            extra.append(f"arXiv: {arxiv}")
    extra += filter(None, [csl.get("note")])
    return item | ({"extra": "\n".join(extra)} if extra else {})


def _date(date: Json) -> str:
    first: list[int] = next(iter(list_of(date.get("date-parts"))), [])
    return text_of(date.get("literal")) or "-".join(f"{part:02}" for part in first)


def _creators(csl: Csl, blank: Json, creator_types: Container[str]) -> list[Json]:
    """A program's author is a programmer, and so on, which the template tells."""
    leading = object_of(next(iter(list_of(blank.get("creators"))), None)).get("creatorType")
    others = {
        name: role if role in creator_types else "contributor" for name, role in _ROLES.items()
    }
    return [
        {"creatorType": role, **_name(name)}
        for variable, role in ({"author": leading or "author"} | others).items()
        for name in csl.get(variable, ())
        if name != OTHERS
    ]


def _name(name: Name) -> dict[str, str]:
    if not name.get("given"):
        return {"name": surname(name)}
    given = ", ".join(filter(None, [name["given"], name.get("suffix")]))
    return {"firstName": given, "lastName": surname(name)}
