"""A dozen invented papers, with which an empty library can be tried out."""

from importlib.resources import files

import orjson
from sqlalchemy import exists, select

from postil import access
from postil.core.db import db, writing
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper
from postil.papers import storage
from postil.papers.drafts import Draft, load_drafts
from postil.papers.fingerprint import Fingerprint
from postil.papers.version import Version

VENUE = "Samples"


def load_samples(account: Account) -> None:
    """One that was kept for somebody's notes returns to the catalogue, and is not doubled."""
    access.require_admin(account)
    texts = orjson.loads(files(__package__).joinpath("samples.json").read_bytes())
    versions = [Version(**text, venue=VENUE, id=f"sample{n:02}") for n, text in enumerate(texts, 1)]
    with writing():
        present = _set_listed(True)
        storage.store(
            [
                Draft(version.id, [Fingerprint(version)], catalogue=True, sample=True)
                for version in versions
                if version.id not in present
            ]
        )


def remove_samples(account: Account) -> None:
    """One that somebody saved, noted or listed stays, visible only where it is held."""
    access.require_admin(account)
    with writing():
        held = exists().where(Holding.paper_id == Paper.id)
        storage.erase(db.session.scalars(select(Paper.id).where(Paper.sample, ~held)).all())
        _set_listed(False)


def _set_listed(catalogue: bool) -> set[str]:
    drafts = load_drafts(Paper.sample, [True])
    changed = [draft for draft in drafts if draft.catalogue != catalogue]
    for draft in changed:
        draft.catalogue = catalogue
    storage.store(changed, withdrawn=not catalogue)
    return {draft.id for draft in drafts}
