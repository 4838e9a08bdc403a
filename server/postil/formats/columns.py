"""Reads a flat record: a row of a table, or a JSON object with the usual field names."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from postil.formats.markup import as_markdown
from postil.formats.remarks import add_remark
from postil.formats.rich_titles import set_title
from postil.formats.unread import ID_SCHEMES, bare_links, warn_of_unread
from postil.records import values
from postil.records.csl import clean_csl, set_authors
from postil.records.dates import date_of, year_in
from postil.records.item_types import item_type
from postil.records.names import names_of
from postil.records.record import Csl, NoteRecord, PaperRecord
from postil.records.values import line_of, list_of, object_of, text_of, web_address
from postil.records.venues import venue_of

# Where a record has several names for one field, the earliest here wins.
NAMES = {
    "title": "title papertitle articletitle documenttitle itemtitle primarytitle titel titre título"
    " titulo titolo tytuł název cím название заголовок タイトル 題名 論文名 标题 题名 題目 제목"
    " paper",
    "authors": "authors author authornames authorfullnames creators creator autoren autor autorin"
    " verfasser auteurs auteur autores autori autore autorzy autoři szerző szerzők"
    " авторы автор 著者 著者名 作者 저자",
    "abstract": "abstract abstractnote paperabstract abstracttext summary zusammenfassung résumé"
    " resumen resumo abstrakt streszczenie аннотация 要旨 概要 抄録 摘要 초록",
    "venue": "venue publicationtitle journal journaltitle journalname booktitle sourcetitle"
    " publication conference proceedingstitle journalbook websitetitle blogtitle zeitschrift revue"
    " revista rivista czasopismo časopis folyóirat журнал 雑誌名 掲載誌 期刊 학술지",
    "event": "conferencename meetingname",
    "year": "year publicationyear pubyear yearpublished jahr erscheinungsjahr année annee año ano"
    " anno jaar rok év год 年 発行年 出版年 年份 연도",
    "date": "date publicationdate published datum",
    "url": "url link paperurl paperlink articleurl uri website lien enlace",
    "pdf_url": "pdfurl pdf pdflink",
    "doi": "doi doilink doiurl",
    "arxiv": "arxivid arxiv arxivurl arxivlink eprint",
    "openreview": "openreviewid openreview openreviewurl",
    "pmid": "pmid pubmedid",
    "identifiers": "identifiers identifier",
    "key": "citationkey citekey bibtexkey",
    "type": "itemtype entrytype type documenttype",
    "tags": "tags manualtags keywords authorkeywords labels automatictags schlagwörter schlagworte"
    " stichwörter motsclés palabrasclave キーワード 关键词",
    "notes": "notes note comments comment remark remarks notizen anmerkungen kommentar notas"
    " poznámka poznámky uwagi メモ 備考 备注",
    "added": "dateadded added addedon",
    "extra": "extra",
    "citation_count": "citationcount citedbycount citedby timescited citations cites",
    "editor": "editor editors herausgeber",
    "translator": "translator translators",
    "series_editor": "serieseditor",
    "book_author": "bookauthor",
    "volume": "volume band",
    "number": "issue heft",
    "own_number": "number reportnumber",
    "pages": "pages seiten",
    "first_page": "startpage pagestart",
    "last_page": "endpage pageend",
    "page_count": "numpages",
    "publisher": "publisher university institution repository verlag",
    "address": "place address",
    "series": "series seriestitle",
    "series_number": "seriesnumber",
    "edition": "edition auflage",
    "genre": "thesistype reporttype genre",
    "short_title": "shorttitle",
    "short_venue": "journalabbreviation",
    "language": "language",
    "accessed": "accessdate",
    "isbn": "isbn",
    "issn": "issn",
}
FIELDS = {
    name: (rank, field) for field, names in NAMES.items() for rank, name in enumerate(names.split())
}
IDENTIFYING = {"title", "abstract", "url", "pdf_url", "identifiers", *ID_SCHEMES}
CITATION_FIELDS = {
    "event": "event-title",
    "editor": "editor",
    "translator": "translator",
    "series_editor": "collection-editor",
    "book_author": "container-author",
    "volume": "volume",
    "number": "issue",
    "pages": "page",
    "page_count": "number-of-pages",
    "publisher": "publisher",
    "address": "publisher-place",
    "series": "collection-title",
    "series_number": "collection-number",
    "edition": "edition",
    "genre": "genre",
    "short_title": "title-short",
    "short_venue": "container-title-short",
    "language": "language",
    "accessed": "accessed",
    "isbn": "ISBN",
    "issn": "ISSN",
}
DETAILS = {"key", "type", "tags", "notes", "extra", "added", "date", "citation_count", "own_number"}
DETAILS |= {"first_page", *CITATION_FIELDS}
# Every column with one of these fields counts, so each is a list of the columns' values.
REPEATABLE = ("tags", "notes")
NAME_FIELDS = ("authors", "editor", "translator", "series_editor", "book_author")
CREATOR_TYPES = {
    "editor": "editor",
    "translator": "translator",
    "seriesEditor": "series_editor",
    "bookAuthor": "book_author",
}
# Zotero joins an item's notes with "; ", and each but arXiv's comment is an HTML block.
NOTE_BOUNDARY = re.compile(
    r"(?<=</div>); |(?<=</p>); |(?<=</[ou]l>); |; (?=<div|<p>|<h1>|Comment: )"
)


def field_named(name: str) -> str | None:
    """The field that a column holds, however its name is spaced or capitalised."""
    return FIELDS.get(folded(name), (0, None))[1]


def folded(name: str) -> str:
    return re.sub(r"\(s\)|[\W_]", "", name.lower())


@lru_cache(maxsize=256)
def _plan(names: tuple[str, ...]) -> list[tuple[str, str | None]]:
    """Each column with its field, the best first. The cache saves a third of reading a row."""
    ranked = sorted(names, key=lambda name: FIELDS.get(folded(name), (0, None))[0])
    return [(name, field_named(name)) for name in ranked]


def fields_of(row: Mapping[str, object]) -> dict[str, Any]:
    """The row's values by field, and under "unused" the names of its other columns."""
    fields: dict[str, Any] = {}
    for name, field in _plan(tuple(row)):
        if not (value := row[name]):
            continue
        if field in REPEATABLE:
            fields.setdefault(field, []).append(value)
        elif field is None or fields.setdefault(field, value) != value:
            fields.setdefault("unused", []).append(name)
    return fields


def flat_record(fields: Mapping[str, Any]) -> PaperRecord:
    fields = _with_creators_by_role(fields)
    record = PaperRecord(
        title=line_of(fields.get("title")),
        abstract=text_of(fields.get("abstract")),
        venue=venue_of(fields.get("venue") or fields.get("event")),
        year=values.year_of(fields.get("year")) or values.year_of(fields.get("date")),
        url=web_address(fields.get("url")),
        pdf_url=web_address(fields.get("pdf_url")),
        links=_links(fields),
        unused=fields.get("unused", []),
    )
    set_authors(record, names_of(fields.get("authors")))
    if not fields.keys().isdisjoint(DETAILS):
        _add_details(record, fields)
    warn_of_unread(record, fields)
    return record


def _with_creators_by_role(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """Zotero's JSON lists authors, editors and translators together."""
    creators = fields.get("authors")
    if not (isinstance(creators, list) and "creatorType" in object_of(creators[0])):
        return fields
    roles: dict[str, list[Any]] = {"authors": []}
    # The first creator of a film or a program has another role, and stands as its author.
    leading = (text_of(creators[0]["creatorType"]), "author")
    for creator in creators:
        role = text_of(object_of(creator).get("creatorType")) or "author"
        if field := CREATOR_TYPES.get(role, "authors" if role in leading else None):
            roles.setdefault(field, []).append(creator)
        else:
            roles.setdefault("unused", [*fields.get("unused", ())]).append(f"creators: {role}")
    return {**fields, **roles}


def _texts(value: object, key: str) -> object:
    """Zotero's JSON has each tag and each note as an object."""
    if not isinstance(value, list):
        return value
    return [one.get(key) if isinstance(one, dict) else one for one in value]


def _links(fields: Mapping[str, object]) -> list[str]:
    links = [
        link
        for scheme in ID_SCHEMES
        if scheme in fields
        for link in values.id_links(scheme, fields[scheme])
    ]
    if listed := fields.get("identifiers"):
        links += values.tags_of(listed)
    return links + bare_links(fields.get("url"))


def _add_details(record: PaperRecord, fields: Mapping[str, Any]) -> None:
    record.citation_key = line_of(fields.get("key"))
    record.citation_count = values.count_of(fields.get("citation_count"))
    record.csl |= _csl(fields, record.year)
    if "type" in fields:  # A reference manager's record. A corpus's text stays as it came.
        record.abstract = values.prose_of(record.abstract)
        if record.title and "</" in record.title:  # Zotero marks italics and the like in HTML.
            set_title(record, record.title)
    record.added_at = values.time_of(fields["added"]) if "added" in fields else None
    record.tags = values.distinct(
        tag for column in fields.get("tags", ()) for tag in values.tags_of(_texts(column, "tag"))
    )
    record.notes = [
        NoteRecord(body, created_at=record.added_at)
        for column in fields.get("notes", ())
        for notes in list_of(_texts(column, "note"))
        for note in NOTE_BOUNDARY.split(text_of(notes))
        if (body := as_markdown(note))
    ]
    if extra := text_of(fields.get("extra")):
        add_remark(record, extra, joined="\n" not in extra)


def _csl(fields: Mapping[str, Any], year: int | None) -> Csl:
    kind = item_type(text_of(fields.get("type")))
    ends = filter(None, (text_of(fields.get(name)) for name in ("first_page", "last_page")))
    fields = {"pages": "-".join(ends), **fields}
    item = {variable: fields.get(name) for name, variable in CITATION_FIELDS.items()}
    # "Number" is a journal's issue, unless there is one already or this is no article.
    is_issue = not item["issue"] and kind in (None, "article-journal", "paper-conference")
    item["issue" if is_issue else "number"] = fields.get("own_number")
    date = date_of(fields.get("date"))
    if date and year_in(date) == year:
        item["issued"] = date
    elif kind:
        item["issued"] = fields.get("year")
    return clean_csl({"type": kind, "container-title": kind and fields.get("venue"), **item})
