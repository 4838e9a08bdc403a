"""Gives each paper a citation key that is unique for an account, and then keeps it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase

from anyascii import anyascii
from sqlalchemy import select

from postil.core.db import db, writing
from postil.core.sql import upsert
from postil.models.accounts import Account
from postil.models.exports import ExportedKey
from postil.models.papers import ANYONE, PaperAlias
from postil.papers.citations import own_keys
from postil.records.csl import to_csl
from postil.records.names import surname
from postil.records.record import PaperRecord
from postil_search.text import words

LONGEST_KEY = 100
ILLEGAL = re.compile(r"""[\s,{}"#%\\~=@]""")
SMALL_WORDS = {"a", "an", "the", "on", "of", "in", "to", "for", "is", "are", "do", "we", "this"}


def keys_for(account: Account, papers: Mapping[str, PaperRecord]) -> dict[str, str]:
    """By paper id. A key from the account's own files wins; any other never changes."""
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
    reserved = {key.lower() for key in own.values()}
    new = []
    # A key that came from a file is claimed before any is made up.
    unkeyed = sorted(papers.keys() - keys.keys(), key=lambda id: (not papers[id].citation_key, id))
    for paper_id in unkeyed:
        own_key = own.get(paper_id)
        wanted = _legal(own_key or papers[paper_id].citation_key) or _made_up(papers[paper_id])
        key = keys[paper_id] = next(
            key
            for key in _variants(wanted)
            if key.lower() not in taken and (key == own_key or key.lower() not in reserved)
        )
        taken.add(key.lower())
        new.append({"account_id": account.id, "paper_id": paper_id, "key": key, "own_key": own_key})
    return keys, new


def _given(account: Account) -> tuple[dict[str, tuple[str, str | None]], set[str]]:
    """The keys handed out so far, by each paper's present id; and all of them, in lower case."""
    merged = (PaperAlias.alias == ExportedKey.paper_id) & (PaperAlias.account_id == ANYONE)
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
    return ILLEGAL.sub("", unicodedata.normalize("NFC", key or ""))[:LONGEST_KEY]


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
