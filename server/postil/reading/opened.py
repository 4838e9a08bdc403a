"""The papers that an account opened last, which its searches rank a little higher."""

from sqlalchemy import bindparam, select

from postil import access
from postil.changes.space_locks import Reach, write_in_spaces
from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.reading import Preference
from postil.reading.mutations import set_preference

# As a preference, the list is exported and erased with the account.
_KEY = "opened"
_MOST = 200
_STORED = Prepared(select(Preference.value).filter_by(account_id=bindparam("account_id"), key=_KEY))


def opened_paper_ids(account: Account) -> list[str]:
    """Newest first."""
    stored = _STORED.scalar(account_id=account.id)
    listed = stored if isinstance(stored, list) else []  # A client may set any preference.
    return [item for item in listed[:_MOST] if isinstance(item, str)]


def record_opening(account: Account, paper_id: str) -> None:
    paper = access.paper(account, paper_id)
    # Opening a recent paper again writes nothing.
    if paper.id not in opened_paper_ids(account)[: _MOST // 2]:

        def put_first() -> None:
            ids = list(dict.fromkeys([paper.id, *opened_paper_ids(account)]))
            set_preference.apply(account, {"id": _KEY, "value": ids[:_MOST]})

        write_in_spaces(account.id, Reach.NAMED_SPACES, [], put_first)
