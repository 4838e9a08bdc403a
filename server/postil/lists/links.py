"""Links that work without signing in: a list's public page, and a member's calendar feed and live
bibliography. With no list, a link is to the account's library."""

from typing import Any

from sqlalchemy import Select, delete, select

from postil import access
from postil.core.addresses import link_to
from postil.core.db import db, writing
from postil.core.errors import NotFoundError
from postil.core.ids import new_secret
from postil.models.accounts import Account
from postil.models.lists import PERSONAL_LINKS, LinkKind, ListLink, ReadingList
from postil.models.teams import Membership

_PATHS: dict[LinkKind, str] = {
    "public": "/shared/{}",
    "calendar": "/api/v1/calendars/{}.ics",
    # Not the last part, which a download takes for its name, and a manuscript then names.
    "bibliography": "/api/v1/bibliographies/{}/references.bib",
}
_GONE = "This link was revoked or suspended, or its list was deleted."


def links_of(account: Account, list_id: str | None) -> dict[str, Any]:
    if list_id is not None:
        access.reading_list(account, list_id)
    urls: dict[str, str | None] = {}
    suspended = []
    for kind, path in _PATHS.items():
        link = db.session.scalar(_link(account, list_id, kind))
        urls[kind] = link_to(path.format(link.token)) if link else None
        if link and link.suspended:
            suspended.append(kind)
    return {**urls, "suspended": suspended}


def open_link(account: Account, list_id: str | None, kind: LinkKind) -> None:
    """A link that exists is kept, and resumed if it was suspended."""
    with writing():
        _require_role(account, list_id, kind)
        if link := db.session.scalar(_link(account, list_id, kind)):
            link.suspended = False
        else:
            link = ListLink(token=new_secret(), list_id=list_id, kind=kind, account_id=account.id)
            db.session.add(link)


def revoke_link(account: Account, list_id: str | None, kind: LinkKind) -> None:
    with writing():
        _require_role(account, list_id, kind)
        if link := db.session.scalar(_link(account, list_id, kind)):
            db.session.delete(link)


def revoke_links_of(member: Membership) -> None:
    lists = select(ReadingList.id).where(ReadingList.space_id == member.space_id)
    own = delete(ListLink).where(ListLink.kind.in_(PERSONAL_LINKS), ListLink.list_id.in_(lists))
    db.session.execute(own.where(ListLink.account_id == member.account_id))


def linked_list(token: str, kind: LinkKind) -> ReadingList:
    query = select(ReadingList).join(ListLink).where(ListLink.token == token, ListLink.kind == kind)
    # Disabling an account shuts its own doors, but not a page that it published for its team.
    for_team = (ListLink.kind == "public") & (ReadingList.space_id != Account.id)
    query = query.join(Account, Account.id == ListLink.account_id)
    query = query.where(ReadingList.deleted_at.is_(None), for_team | ~Account.disabled)
    reading_list = db.session.scalar(query.where(~ListLink.suspended))
    if reading_list is None:
        raise NotFoundError(_GONE)
    return reading_list


def linked_bibliography(token: str) -> tuple[Account, str | None]:
    """Whose it is, and of which list."""
    query = select(Account, ListLink.list_id).join(ListLink, ListLink.account_id == Account.id)
    query = query.where(ListLink.token == token, ListLink.kind == "bibliography")
    found = db.session.execute(query.where(~ListLink.suspended, ~Account.disabled)).first()
    if found is None:
        raise NotFoundError(_GONE)
    return found[0], found[1]


def _require_role(account: Account, list_id: str | None, kind: LinkKind) -> None:
    """Publishing speaks for the whole team."""
    if list_id is not None:
        access.reading_list(account, list_id, "viewer" if kind in PERSONAL_LINKS else "owner")


def _link(account: Account, list_id: str | None, kind: LinkKind) -> Select[ListLink]:
    query = select(ListLink).where(ListLink.list_id == list_id, ListLink.kind == kind)
    return query.where(ListLink.account_id == account.id) if kind in PERSONAL_LINKS else query
