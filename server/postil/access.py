"""Who may see and do what. What an account may not see does not exist for it: a 404."""

from sqlalchemy import ColumnElement, Select, bindparam, exists, or_, select

from postil.core.db import db
from postil.core.errors import ForbiddenError, NotFoundError
from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.imports import CATALOGUE, Import
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.papers import ANYONE, Holding, Paper, PaperAlias
from postil.models.reading import Reading
from postil.models.teams import Membership, Role

_RANK: dict[str, int] = {"viewer": 0, "editor": 1, "owner": 2}
_NEEDS = {"editor": "Only a team's editors and owners", "owner": "Only a team's owners"}


class _AnyAccount:
    id = bindparam("account_id", type_=Account.id.type)


# For a query that is built once, which is far quicker, and then run with an `account_id`.
ANY_ACCOUNT = _AnyAccount()
Asker = Account | _AnyAccount
_ROLE = Prepared(
    select(Membership.role).where(
        Membership.space_id == bindparam("space_id"),
        Membership.account_id == ANY_ACCOUNT.id,
        Membership.active,
    )
)


def require_admin(account: Account) -> None:
    if not account.admin:
        raise ForbiddenError("Only an admin can do this.")


def spaces_of(account: Asker) -> Select[str]:
    """The ids of the account's spaces, as a query to run or to nest."""
    return select(Membership.space_id).where(Membership.account_id == account.id, Membership.active)


def has_role(account: Account, space_id: str, at_least: Role = "viewer") -> bool:
    found = db.session.get(Membership, (space_id, account.id))
    return found is not None and found.active and includes(found.role, at_least)


def includes(role: Role, other: Role) -> bool:
    """Whether the role may do all that the other may."""
    return _RANK[role] >= _RANK[other]


def require_role(
    account: Account, space_id: str, at_least: Role = "viewer", what: str = "team"
) -> None:
    role = _ROLE.scalar(space_id=space_id, account_id=account.id)
    if role is None:
        raise NotFoundError(f"There is no such {what}, or you no longer have access to it.")
    if not includes(role, at_least):
        raise ForbiddenError(f"{_NEEDS[at_least]} can do this.")


def team_membership(account: Account, team_id: str, at_least: Role = "viewer") -> Membership:
    """Like `require_role`, where a personal space will not do."""
    if team_id == account.id:
        raise NotFoundError("There is no such team.")
    require_role(account, team_id, at_least)
    return db.session.get_one(Membership, (team_id, account.id))


def paper_is_visible(account: Asker) -> ColumnElement[bool]:
    held = exists().where(Holding.paper_id == Paper.id, Holding.space_id.in_(spaces_of(account)))
    return or_(Paper.catalogue, held)


_VISIBLE_PAPERS = select(Paper).where(paper_is_visible(ANY_ACCOUNT))
_ALIASED = select(PaperAlias.paper_id).where(
    PaperAlias.alias == bindparam("id"),
    (PaperAlias.account_id == ANYONE) | (PaperAlias.account_id == ANY_ACCOUNT.id),
)
_PAPER_BY_ID = _VISIBLE_PAPERS.where(Paper.id == bindparam("id"))
_IS_VISIBLE = Prepared(_PAPER_BY_ID.with_only_columns(Paper.number))
_PAPER_BY_ALIAS = _VISIBLE_PAPERS.where(Paper.id.in_(_ALIASED))


def find_paper(account: Account, id_or_alias: str) -> Paper | None:
    wanted = {"account_id": account.id, "id": id_or_alias}
    return db.session.scalar(_PAPER_BY_ID, wanted) or db.session.scalar(_PAPER_BY_ALIAS, wanted)


def paper(account: Account, id_or_alias: str) -> Paper:
    found = find_paper(account, id_or_alias)
    if found is None:
        raise NotFoundError("There is no such paper in your library.")
    return found


def paper_id(account: Account, id_or_alias: str) -> str:
    """Quicker than `paper`, where its id will do."""
    is_id = _IS_VISIBLE.scalar(account_id=account.id, id=id_or_alias)
    return id_or_alias if is_id else paper(account, id_or_alias).id


def note_is_readable(account: Asker) -> ColumnElement[bool]:
    """The live notes whose text the account may read."""
    shown = or_(~Note.hidden, Note.author_id == account.id)
    return Note.space_id.in_(spaces_of(account)) & Note.deleted_at.is_(None) & shown


def may_read_text(account: Account, note: Note) -> bool:
    """For a note in one of the account's spaces. Others get a stub, which replies hang on."""
    return note.author_id == account.id or not (note.hidden or note.deleted_at)


def note(account: Account, note_id: str, at_least: Role = "viewer") -> Note:
    """A note in one of the account's spaces, deleted and hidden ones included."""
    found = db.session.get(Note, note_id)
    require_role(account, found.space_id if found else "", at_least, "note")
    assert found is not None
    return found


def own_note(account: Account, note_id: str) -> Note:
    found = note(account, note_id)
    if found.author_id != account.id:
        raise ForbiddenError("Only a note's author can do this.")
    return found


def note_for_history(account: Account, note_id: str) -> Note:
    found = note(account, note_id)
    if found.author_id != account.id:
        raise NotFoundError("Only a note's author can see its history.")
    return found


def file_is_visible(account: Asker) -> ColumnElement[bool]:
    held = FileHolding.space_id.in_(spaces_of(account))
    return exists().where(FileHolding.file_id == File.id, held).correlate(File)


def file(account: Account, file_id: str) -> File:
    found = db.session.scalar(select(File).where(File.id == file_id, file_is_visible(account)))
    if found is None:
        raise NotFoundError("There is no such file, or you no longer have access to it.")
    return found


def own_file(account: Account, file_id: str) -> File:
    found = file(account, file_id)
    if found.owner_id != account.id:
        raise ForbiddenError("Only a file's owner can do this.")
    return found


def list_is_visible(account: Asker) -> ColumnElement[bool]:
    """The lists that are not in the bin."""
    return ReadingList.space_id.in_(spaces_of(account)) & ReadingList.deleted_at.is_(None)


def reading_list(
    account: Account, list_id: str, at_least: Role = "viewer", *, binned: bool = False
) -> ReadingList:
    """With `binned`, a list in the bin is found too."""
    found = db.session.get(ReadingList, list_id)
    if found is not None and found.deleted_at and not binned:
        found = None
    require_role(account, found.space_id if found else "", at_least, "list")
    assert found is not None
    return found


# A team sees a member's status only if the member shares it, and only for papers on its lists.
_SHARES_STATUS = (
    Membership.active & Membership.shares_status & (Membership.space_id != Membership.account_id)
)
_IS_ON_TEAMS_LIST = (
    (Entry.list_id == ReadingList.id)
    & (ReadingList.space_id == Membership.space_id)
    & ReadingList.deleted_at.is_(None)
)


def statuses_seen_by_teams() -> Select[str, Reading]:
    """Each team's id with the reading statuses that it sees."""
    is_listed = exists().where(Entry.paper_id == Reading.paper_id, _IS_ON_TEAMS_LIST)
    readings = select(Membership.space_id, Reading)
    joined = readings.join_from(Reading, Membership, Membership.account_id == Reading.account_id)
    return joined.where(_SHARES_STATUS, is_listed)


def papers_whose_status_teams_see(account_id: str) -> Select[str, str]:
    """Each team's id with the papers for which it sees the account's status, saved or not."""
    listed = select(Membership.space_id, Entry.paper_id).where(_IS_ON_TEAMS_LIST)
    return listed.where(Membership.account_id == account_id, _SHARES_STATUS)


def import_is_visible(account: Account) -> ColumnElement[bool]:
    """Its own, and for an admin all those into the catalogue."""
    own = Import.account_id == account.id
    return own | (Import.target == CATALOGUE) if account.admin else own
