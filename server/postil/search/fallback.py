"""Plain database matching, which finds the candidates when there is no index."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, and_, case, cast, func, literal, or_, select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.files import File, FilePage
from postil.models.notes import Note
from postil.models.papers import Paper, SpaceRecord
from postil.papers.viewing import is_seen
from postil_search.query import Filter, Query
from postil_search.terms import interpret, likeliest_word
from postil_search.text import STOP_WORDS
from postil_search.vocabulary import Vocabulary

_MOST_CANDIDATES = 150
_MOST_PAGES = 40
_MOST_WORDS = 6

_AUTHORS = cast(Paper.authors, Text)
_VENUE = func.lower(func.coalesce(Paper.venue, ""))
_HEADING = func.coalesce(Paper.title, "") + " " + _AUTHORS
_SORTING_TITLE = func.ltrim(func.lower(Paper.title), " \"'“‘($\\{*")
_PAPER_TEXT = _HEADING + " " + func.coalesce(Paper.abstract, "")
_NOTE_TEXT = Note.body + " " + func.coalesce(cast(Note.quote, Text), "") + cast(Note.tags, Text)


def filtered_papers(
    account: Account, query: Query, allowed: set[str] | None, forbidden: set[str]
) -> Select[str]:
    conditions = [access.paper_is_visible(account), Paper.id.not_in(forbidden)]
    if allowed is not None:
        conditions.append(Paper.id.in_(allowed))
    for name in ("venue", "year"):
        if alternatives := query.named(name):
            conditions.append(or_(*map(_meets, alternatives)))
    conditions += map(_meets, query.named("author"))
    for name in ("venue", "year", "author"):
        conditions += [~_meets(item) for item in query.named(name, negated=True)]
    conditions += [~_holds(_PAPER_TEXT, " ".join(words)) for words in query.exclusions]
    return select(Paper.id).where(*conditions)


def browse(papers: Select[str], offset: int, limit: int) -> tuple[list[str], int]:
    order = (func.coalesce(Paper.year, 0).desc(), _SORTING_TITLE, Paper.id)
    ids = db.session.scalars(papers.order_by(*order).offset(offset).limit(limit)).all()
    return list(ids), db.session.scalar(papers.with_only_columns(func.count(Paper.id))) or 0


def tally(papers: Select[str], column: Any) -> Counter[str]:
    rows = db.session.execute(papers.with_only_columns(column, func.count()).group_by(column))
    return Counter({str(value): count for value, count in rows if value})


def paper_candidates(account: Account, papers: Select[str], words: list[str]) -> list[str]:
    found = _matches(_PAPER_TEXT, words)
    best = papers.where(found > 0).order_by(
        (3 * found + _matches(_HEADING, words)).desc(), Paper.id
    )
    in_own_text = _matches(SpaceRecord.text.expression, words)
    own = select(SpaceRecord.paper_id).where(is_seen(account), in_own_text > 0)
    own = own.where(SpaceRecord.paper_id.in_(papers)).order_by(in_own_text.desc())
    ids = (id_ for one in (best, own) for id_ in db.session.scalars(one.limit(_MOST_CANDIDATES)))
    return list(dict.fromkeys(ids))


def note_candidates(account: Account, words: list[str]) -> list[str]:
    notes = select(Note.id).where(access.note_is_readable(account))
    if words:
        found = _matches(_NOTE_TEXT, words)
        notes = notes.where(found > 0).order_by(found.desc())
    return list(db.session.scalars(notes.order_by(Note.updated_at.desc()).limit(_MOST_CANDIDATES)))


def page_candidates(account: Account, words: list[str]) -> Sequence[FilePage]:
    found = _matches(FilePage.text.expression, words)
    pages = (
        select(FilePage).join(File).where(access.file_is_visible(account), File.has_text.is_(True))
    )
    best = pages.where(found > 0).order_by(found.desc(), FilePage.number)
    return db.session.scalars(best.limit(_MOST_PAGES)).all() if words else []


def typed_words(query: Query, vocabulary: Vocabulary) -> list[str]:
    """Spelling is corrected as far as the last index knew the words."""
    corrected = telling_words(map(likeliest_word, interpret(query, vocabulary)), vocabulary)
    # The database does not fold accents, so a word that has some is sought as typed too.
    typed = (
        query.text[token.start : token.end] for token in query.words if token.word in corrected
    )
    return list(dict.fromkeys([*corrected, *(word for word in typed if not word.isascii())]))


def telling_words(words: Iterable[str], vocabulary: Vocabulary) -> list[str]:
    """Each word is another pass over every row, so only the rarest, or longest, are sought."""
    distinct = set(words)

    def order(word: str) -> tuple[float, int, str]:
        return vocabulary.count(word) or float("inf"), -len(word), word

    return sorted(distinct - STOP_WORDS or distinct, key=order)[:_MOST_WORDS]


def _meets(item: Filter) -> ColumnElement[bool]:
    if item.name == "year":
        years = item.years()
        return func.coalesce(Paper.year, 0).between(years[0], years[-1])
    if item.name == "venue":
        readings = [func.lower(item.value) == _VENUE]
        if dated := item.dated_venue():
            name, year = dated
            readings.append(and_(func.lower(name) == _VENUE, func.coalesce(Paper.year, 0) == year))
        return or_(*readings)
    return and_(*(_holds(_AUTHORS, part) for part in item.value.replace(",", " ").split()))


def _matches(text: ColumnElement[str], words: list[str]) -> ColumnElement[int]:
    return sum((case((_holds(text, word), 1), else_=0) for word in words), literal(0))


def _holds(text: ColumnElement[str], part: str) -> ColumnElement[bool]:
    return text.icontains(part, autoescape=True)
