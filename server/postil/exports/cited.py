"""Finds the papers that a manuscript's keys cite, and a paper's keys."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypedDict

from rapidfuzz import fuzz, process
from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.errors import InvalidError, NotFoundError
from postil.core.sql import rows_where_in
from postil.exports.bibtex import write_bibtex
from postil.exports.item import Item
from postil.exports.keys import first_in_catalogue, given_keys, keys_for, settled_keys, team_ids_of
from postil.exports.load_items import records_for
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper, SpaceRecord
from postil.models.teams import Space
from postil.papers.viewing import Viewer
from postil.records.csl import missing_variables

MOST_KEYS = 5000
_MOST_SUGGESTIONS = 50
_AT_A_TIME = 5000
_LIBRARY = "your library"
_FIELD_NAMES = {"issued": "year", "container-title": "venue"}


class OwnedKey(TypedDict):
    key: str
    team_id: str | None
    team: str | None


class Problem(TypedDict):
    key: str
    reason: str


class Bibliography(TypedDict):
    entries: dict[str, str]  # BibTeX, by key
    missing: list[Problem]
    ambiguous: list[Problem]
    warnings: list[Problem]


def keys_of_paper(account: Account, paper_id: str) -> list[OwnedKey]:
    """The account's own key, and then that of each of its teams that holds the paper."""
    paper_id = access.paper(account, paper_id).id
    holders = select(Space.id, Space.name).join(Holding).where(Holding.paper_id == paper_id)
    teams = db.session.execute(holders.where(Space.id.in_(team_ids_of(account)))).all()

    def key_of(owner: Viewer) -> str:
        return keys_for(owner, records_for(owner, [paper_id]))[paper_id]

    # The teams' come first, so that the account can take the same.
    of_teams = [OwnedKey(key=key_of(id_), team_id=id_, team=name) for id_, name in sorted(teams)]
    return [OwnedKey(key=key_of(account), team_id=None, team=None), *of_teams]


def bibliography(
    account: Account, keys: Sequence[str], team: str | None = None, library: bool = False
) -> Bibliography:
    """With `team`, a name or an id, only that team's keys and records count. With `library`, only
    the account's own keys do. Otherwise all do, and a key on which they differ cites nothing."""
    keys = list(dict.fromkeys(keys))
    teams = [] if library else _teams(account, team)
    viewer: Viewer = teams[0].id if team else account
    owners: list[tuple[Viewer, str]] = [(one.id, one.name) for one in teams]
    meanings = _meanings(owners if team else [*owners, (account, _LIBRARY)])
    in_files = {} if team else _keys_in_files(account)
    in_catalogue = {} if team else first_in_catalogue(keys)
    for key in keys:
        if key not in meanings and key in in_files:
            meanings[key] = dict.fromkeys(in_files[key], "a file that you imported")
        elif key not in meanings and key in in_catalogue:
            meanings[key] = {in_catalogue[key]: "the catalogue"}

    paper_ids = {id_ for key in keys for id_ in (*meanings.get(key, ()), *in_files.get(key, ()))}
    records = records_for(viewer, _seen(account, viewer, paper_ids))
    labels = {id_: f"“{Item('', record).label}”" for id_, record in records.items()}
    found = Bibliography(entries={}, missing=[], ambiguous=[], warnings=[])
    first_keys: dict[str, str] = {}
    for key in keys:
        places = {id_: place for id_, place in meanings.get(key, {}).items() if id_ in records}
        if not places:
            reason = "its paper was removed" if key in meanings else "no paper has this key"
            found["missing"].append(Problem(key=key, reason=reason))
        elif len(places) > 1:
            reason = ", and ".join(f"{labels[id_]} in {place}" for id_, place in places.items())
            found["ambiguous"].append(Problem(key=key, reason=f"it is {reason}"))
        else:
            [paper_id] = places
            item = Item(key, records[paper_id])
            found["entries"][key] = write_bibtex([item], abstracts=False)
            others = [labels[id_] for id_ in in_files.get(key, ()) if id_ in labels.keys() - places]
            reasons = _warnings(item, first_keys.setdefault(paper_id, key), others)
            found["warnings"] += [Problem(key=key, reason=reason) for reason in reasons]
    _suggest([one for one in found["missing"] if one["key"] not in meanings], list(meanings))
    return found


def _teams(account: Account, wanted: str | None) -> Sequence[Space]:
    teams = db.session.scalars(select(Space).where(Space.id.in_(team_ids_of(account)))).all()
    if not wanted:
        return teams
    named = [one for one in teams if wanted == one.id or wanted.casefold() == one.name.casefold()]
    if not named:
        names = ", ".join(sorted(one.name for one in teams)) or "none"
        raise NotFoundError(f"You are in no team of that name. Your teams: {names}.")
    if len(named) > 1:
        ids = " or ".join(one.id for one in named)
        raise InvalidError(f"Several of your teams have that name. Give the id: {ids}.")
    return named


def _meanings(owners: list[tuple[Viewer, str]]) -> dict[str, dict[str, str]]:
    """For each key, the ids of the papers that it cites, and for whom."""
    meanings: dict[str, dict[str, str]] = defaultdict(dict)
    for owner, name in owners:
        # A manuscript may cite a key from an import that has not been handed out yet.
        space_id = owner if isinstance(owner, str) else owner.id
        held = db.session.scalars(select(Holding.paper_id).filter_by(space_id=space_id)).all()
        waiting = sorted(set(held) - settled_keys(owner).keys())
        for start in range(0, len(waiting), _AT_A_TIME):
            keys_for(owner, records_for(owner, waiting[start : start + _AT_A_TIME]))
        for one in given_keys(owner):
            meanings[one.key][one.paper_id] = name
    return meanings


def _keys_in_files(account: Account) -> dict[str, list[str]]:
    """The papers for which the account's files ever used each key."""
    query = select(SpaceRecord.paper_id, SpaceRecord.seen_keys).filter_by(space_id=account.id)
    paper_ids = defaultdict(list)
    for paper_id, keys in db.session.execute(query):
        for key in keys:
            paper_ids[key].append(paper_id)
    return paper_ids


def _seen(account: Account, viewer: Viewer, paper_ids: set[str]) -> list[str]:
    query = select(Paper.id).where(access.paper_is_visible(account))
    if isinstance(viewer, str):
        held = select(Holding.paper_id).filter_by(space_id=viewer)
        query = query.where(Paper.catalogue | Paper.id.in_(held))
    return [paper_id for (paper_id,) in rows_where_in(query, Paper.id, paper_ids)]


def _warnings(item: Item, first_key: str, others: list[str]) -> Iterator[str]:
    if others:
        yield f"it cites “{item.label}”, but a file that you imported used it for {others[0]}"
    if first_key != item.key:
        yield f"it is the same paper as {first_key}, so the references will list it twice"
    elif missing := missing_variables(item.csl):
        yield f"its record has no {' or '.join(_FIELD_NAMES.get(one, one) for one in missing)}"


def _suggest(problems: list[Problem], keys: list[str]) -> None:
    for problem in islice(problems, _MOST_SUGGESTIONS):
        near = process.extractOne(
            problem["key"], keys, scorer=fuzz.ratio, processor=str.lower, score_cutoff=85
        )
        if near:
            problem["reason"] += f" (the nearest is {near[0]})"
