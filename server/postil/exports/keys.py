"""Gives each paper a citation key that is unique for an account, and then keeps it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from anyascii import anyascii
from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.sql import rows_where_in, upsert
from postil.models.accounts import Account
from postil.models.exports import ExportedKey
from postil.models.papers import ANYONE, Paper, PaperAlias
from postil.papers.citations import own_keys
from postil.papers.edits import LONGEST_KEY, NOT_IN_A_KEY
from postil.records.csl import to_csl
from postil.records.names import surname
from postil.records.record import PaperRecord
from postil_search.text import words

SMALL_WORDS = {"a", "an", "the", "on", "of", "in", "to", "for", "is", "are", "do", "we", "this"}


def keys_for(account: Account, papers: Mapping[str, PaperRecord]) -> dict[str, str]:
    """By paper id. A key from an edit or the account's own files wins; any other never changes."""
    keys, new = _assign(account, papers)
    if not new:
        return keys
    with writing():  # Again under the lock, or two exports at once could hand out one key twice.
        keys, new = _assign(account, papers)
        if new:
            insert = upsert(ExportedKey)
            changes = {"key": insert.excluded.key, "own_key": insert.excluded.own_key}
            row = ["account_id", "paper_id"]
            replace = insert.on_conflict_do_update(index_elements=row, set_=changes)
            db.session.execute(replace, new)
    return keys


def _assign(
    account: Account, papers: Mapping[str, PaperRecord]
) -> tuple[dict[str, str], list[dict[str, str | None]]]:
    own = own_keys(account)
    given, taken = _given(account)
    keys = {
        paper_id: key
        for paper_id, (key, own_key) in given.items()
        if paper_id in papers and own.get(paper_id) in (None, own_key, key)
    }
    wanted = {
        paper_id: _legal(own.get(paper_id) or papers[paper_id].citation_key)
        for paper_id in papers.keys() - keys.keys()
    }
    # Of papers that came with one key, it is the first's, whichever is exported first.
    first = _first_in_catalogue(wanted.values()) | {
        key.lower(): paper_id for paper_id, key in reversed(own.items())
    }
    new = []
    # A key that came from a file is claimed before any is made up.
    for paper_id in sorted(wanted, key=lambda id_: (not wanted[id_], id_)):
        former = given[paper_id][0].lower() if paper_id in given else None
        key = keys[paper_id] = next(
            key
            for key in _variants(wanted[paper_id] or _made_up(papers[paper_id]))
            if (key.lower() not in taken or key.lower() == former)
            and first.get(key.lower(), paper_id) == paper_id
        )
        taken.add(key.lower())
        own_key = own.get(paper_id)
        new.append({"account_id": account.id, "paper_id": paper_id, "key": key, "own_key": own_key})
    return keys, new


def _first_in_catalogue(keys: Iterable[str]) -> dict[str, str]:
    """The oldest paper that has each key, by the key in lower case."""
    query = (
        select(Paper.citation_key, Paper.id).where(Paper.catalogue).order_by(Paper.number.desc())
    )
    rows = rows_where_in(query, Paper.citation_key, filter(None, keys))
    return {key.lower(): paper_id for key, paper_id in rows}


def _given(account: Account) -> tuple[dict[str, tuple[str, str | None]], set[str]]:
    """The keys handed out so far, by each paper's present id; and all of them, in lower case."""
    merged = (PaperAlias.alias == ExportedKey.paper_id) & PaperAlias.account_id.in_(
        (ANYONE, account.id)
    )
    rows = db.session.execute(
        select(ExportedKey.paper_id, PaperAlias.paper_id, ExportedKey.key, ExportedKey.own_key)
        .outerjoin(PaperAlias, merged)
        .where(ExportedKey.account_id == account.id)
        .order_by(ExportedKey.paper_id)
    ).all()
    inherited = {survivor: (key, own_key) for _, survivor, key, own_key in rows if survivor}
    direct = {paper_id: (key, own_key) for paper_id, _, key, own_key in rows}
    return inherited | direct, {key.lower() for _, _, key, _ in rows}


def _legal(key: str | None) -> str:
    return NOT_IN_A_KEY.sub("", unicodedata.normalize("NFC", key or ""))[:LONGEST_KEY]


def _made_up(paper: PaperRecord) -> str:
    """As Google Scholar makes them: okafor2025counting."""
    item = to_csl(paper)
    people = item.get("author") or item.get("editor")
    family = "".join(_in_ascii(surname(people[0]))) if people else ""
    text = _in_ascii((paper.title or paper.abstract or "")[:200])
    word = next((word for word in text if word not in SMALL_WORDS), "")
    key = re.sub("[^a-z0-9]", "", f"{family[:30]}{paper.year or ''}{word[:30]}")
    return key if key[:1].isalpha() else f"paper{key}"


def _in_ascii(text: str) -> list[str]:
    return [anyascii(word).lower() for word in words(text)]


def _variants(key: str) -> Iterator[str]:
    yield key
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield f"{key}-{''.join(letters)}"
