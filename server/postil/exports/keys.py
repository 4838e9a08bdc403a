"""Gives each paper a citation key that is unique for a person or a team, and then keeps it.

Manuscripts cite these keys. So one that is replaced, by an edit, an import or a merge, still
cites its paper, until somebody types it in as another paper's key.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from anyascii import anyascii
from sqlalchemy import delete, insert, select, update

from postil import access
from postil.core.db import db, is_sqlite, writing
from postil.core.sql import in_values, rows_where_in, where_in
from postil.models.accounts import Account
from postil.models.exports import CitationKey
from postil.models.papers import ANYONE, Merge, Paper, PaperAlias
from postil.papers.citations import edited_keys, own_keys
from postil.papers.edits import LONGEST_KEY, NOT_IN_A_KEY
from postil.papers.viewing import Viewer
from postil.records.csl import to_csl
from postil.records.names import surname
from postil.records.record import PaperRecord
from postil_search.text import words

SMALL_WORDS = {"a", "an", "the", "on", "of", "in", "to", "for", "is", "are", "do", "we", "this"}
MOST_KEYS_FROM_FILES = 20  # for one paper


class GivenKey(NamedTuple):
    key: str
    paper_id: str  # the paper that it cites now
    given_to: str  # another id, if that paper was merged
    own_key: str | None = None
    former: bool = False


def keys_for(owner: Viewer, papers: Mapping[str, PaperRecord]) -> dict[str, str]:
    """By paper id, for an account or a team's id. `papers` are as the owner sees them.

    A key from an edit or the account's own files wins; any other never changes.
    """
    keys = settled_keys(owner)
    if papers.keys() - keys.keys():
        with writing():  # Again under the lock, or two exports at once could give one key twice.
            keys = _assign(owner, papers)
    return {paper_id: keys[paper_id] for paper_id in papers}


def settled_keys(owner: Viewer) -> dict[str, str]:
    """By paper id, those that `keys_for` would not have to choose."""
    return _settled(given_keys(owner), own_keys(owner))


def given_keys(owner: Viewer) -> list[GivenKey]:
    """All that were ever handed out."""
    if isinstance(owner, str):
        # Not the aliases, which also hold the merges that members made for themselves.
        merged = select(Merge.merged_id, Merge.paper_id).where(Merge.account_id.is_(None))
        old_id = Merge.merged_id
    else:
        merged = select(PaperAlias.alias, PaperAlias.paper_id)
        merged = merged.where(PaperAlias.account_id.in_((ANYONE, owner.id)))
        old_id = PaperAlias.alias
    ours = select(CitationKey.paper_id).filter_by(space_id=_space_of(owner))
    kept = dict(db.session.execute(merged.where(old_id.in_(ours))).all())
    rows = ours.add_columns(CitationKey.key, CitationKey.own_key, CitationKey.former)
    return [
        GivenKey(key, kept.get(paper_id, paper_id), paper_id, own_key, former)
        for paper_id, key, own_key, former in sorted(db.session.execute(rows))
    ]


def keep_file_keys(team_id: str, keys: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Makes each key cite its paper, given as (key, paper id), and returns those that cannot.
    A paper that has a key already keeps it, and gains another."""
    given = given_keys(team_id)
    cited = {one.key.lower(): one.paper_id for one in given}
    numbers = Counter(cited.values())
    new, refused = [], set()
    for written, paper_id in keys:
        key = _legal(written)
        if key and key.lower() not in cited and numbers[paper_id] < MOST_KEYS_FROM_FILES:
            new.append(GivenKey(key, paper_id, paper_id, former=numbers[paper_id] > 0))
            cited[key.lower()] = paper_id
            numbers[paper_id] += 1
        if cited.get(key.lower()) != paper_id:
            refused.add((written, paper_id))
    _insert(team_id, new)
    return refused


def first_in_catalogue(keys: Iterable[str]) -> dict[str, str]:
    """The oldest paper that has each key."""
    query = (
        select(Paper.citation_key, Paper.id).where(Paper.catalogue).order_by(Paper.number.desc())
    )
    return dict(rows_where_in(query, Paper.citation_key, filter(None, keys)))


def team_ids_of(account: Account) -> list[str]:
    return sorted(set(db.session.scalars(access.spaces_of(account))) - {account.id})


def _space_of(owner: Viewer) -> str:
    return owner if isinstance(owner, str) else owner.id


def _by_paper(given: list[GivenKey]) -> dict[str, GivenKey]:
    """A paper's own key outranks one that it has from a merge."""
    return {one.paper_id: one for one in given} | {one.given_to: one for one in given}


def _settled(given: list[GivenKey], own: Mapping[str, str]) -> dict[str, str]:
    return {
        paper_id: one.key
        for paper_id, one in _by_paper([one for one in given if not one.former]).items()
        if own.get(paper_id) in (None, one.own_key, one.key)
    }


def _assign(owner: Viewer, papers: Mapping[str, PaperRecord]) -> dict[str, str]:
    own, edited, given = own_keys(owner), edited_keys(owner), given_keys(owner)
    keys = _settled(given, own)
    # A person takes their team's key, so that one `\cite` suits both bibliographies.
    teams = [] if isinstance(owner, str) else team_ids_of(owner)[::-1]
    of_teams = {id_: key for team_id in teams for id_, key in settled_keys(team_id).items()}
    before_edit = _by_paper([one for one in given if one.former and not one.own_key])
    preferred = of_teams | {paper_id: one.key for paper_id, one in before_edit.items()} | own
    wanted = {
        paper_id: _legal(preferred.get(paper_id) or papers[paper_id].citation_key)
        for paper_id in papers.keys() - keys.keys()
    }
    # Of papers that came with one key, it is the first's, whichever is exported first.
    first = {key.lower(): id_ for key, id_ in first_in_catalogue(wanted.values()).items()}
    first |= {key.lower(): id_ for id_, key in [*of_teams.items(), *reversed(own.items())]}
    taken = {one.key.lower(): one for one in given}

    def is_free(key: str, paper_id: str) -> bool:
        if other := taken.get(key.lower()):
            return other.paper_id == paper_id or (other.former and edited.get(paper_id) == key)
        return first.get(key.lower(), paper_id) == paper_id

    new, reused = [], []
    # A key that was typed is claimed before one from a file, and that before any is made up.
    for id_ in sorted(wanted, key=lambda id_: (id_ not in edited, not wanted[id_], id_)):
        variants = _variants(wanted[id_] or _made_up(papers[id_]))
        key = keys[id_] = next(key for key in variants if is_free(key, id_))
        if key.lower() in taken:
            reused.append(taken[key.lower()].key)
        taken[key.lower()] = GivenKey(key, id_, id_, own.get(id_))
        new.append(taken[key.lower()])
    _replace(_space_of(owner), reused, new)
    return keys


def _replace(space_id: str, reused: list[str], new: list[GivenKey]) -> None:
    table, plainly = CitationKey, {"synchronize_session": False}
    dropped = delete(table).where(table.space_id == space_id, where_in(table.key, is_sqlite()))
    db.session.execute(dropped, in_values(reused), execution_options=plainly)
    older = (table.space_id == space_id) & where_in(table.paper_id, is_sqlite())
    paper_ids = in_values([one.paper_id for one in new])
    retired = update(table).where(older).values(former=True)
    db.session.execute(retired, paper_ids, execution_options=plainly)
    _insert(space_id, new)


def _insert(space_id: str, keys: list[GivenKey]) -> None:
    rows = [
        {"space_id": space_id, "key": key, "paper_id": id_, "own_key": own_key, "former": former}
        for key, id_, _, own_key, former in keys
    ]
    if rows:
        db.session.execute(insert(CitationKey), rows, execution_options={"render_nulls": True})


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
