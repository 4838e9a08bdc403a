import re
import unicodedata

from sqlalchemy import select

from postil.accounts import passwords, tokens
from postil.accounts.rates import SIGN_INS
from postil.core.db import db, writing
from postil.core.errors import (
    ConflictError,
    ForbiddenError,
    InvalidError,
    NotFoundError,
    SignedOutError,
)
from postil.core.ids import new_id
from postil.core.settings import current_settings
from postil.core.validation import one_line
from postil.models.accounts import Account
from postil.models.teams import Membership, Space

NAME_CHARACTERS = 64
# Joiners, fillers and variation selectors that show as nothing, outside Unicode's category Cf.
_BLANKS = re.compile(r"[\u034f\u115f\u1160\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def login_of(name: str) -> str:
    """Without case, width or invisible characters, by which a name could pass for another."""
    plain = _BLANKS.sub("", unicodedata.normalize("NFKC", name))
    return one_line("".join(one for one in plain if unicodedata.category(one) != "Cf")).casefold()


def find_by_name(name: str) -> Account | None:
    return db.session.scalar(select(Account).where(Account.login == login_of(name)))


def named(name: str) -> Account:
    account = find_by_name(name)
    if account is None:
        raise NotFoundError(f"There is no account named {name!r}.")
    return account


def has_admin() -> bool:
    return db.session.scalar(select(Account.id).where(Account.admin).limit(1)) is not None


def create_account(name: str, *, admin: bool = False, password_hash: str | None = None) -> Account:
    name = one_line(name)
    if not login_of(name) or len(name) > NAME_CHARACTERS:
        raise InvalidError(f"A name needs between 1 and {NAME_CHARACTERS} characters.")
    with writing():
        if find_by_name(name) is not None:
            raise ConflictError(f"The name {name!r} is taken.", "name_taken")
        account = Account(
            id=new_id(), name=name, login=login_of(name), admin=admin, password_hash=password_hash
        )
        space = Space(id=account.id, kind="personal", name="Private")
        db.session.add(Membership(space=space, account=account, role="owner"))
        db.session.flush()
    return account


def require_passwords() -> None:
    if not current_settings().passwords:
        raise ForbiddenError("Sign in through your institute instead.", "passwords_off")


def require_enabled(account: Account) -> Account:
    if account.disabled:
        raise ForbiddenError("An admin has disabled this account.", "disabled")
    return account


def sign_in(name: str, password: str) -> Account:
    require_passwords()
    account = find_by_name(name)
    if not _password_is_right(account, name, password) or account is None:
        raise SignedOutError("The name or the password is wrong.", "wrong_password")
    return require_enabled(account)


def change_password(
    account: Account, current: str, new: str, keep: tokens.ValidToken, keep_tokens: bool
) -> None:
    if not _password_is_right(account, account.name, current):
        raise ForbiddenError("The current password is wrong.", "wrong_password")
    password_hash = passwords.hash_password(new)
    with writing():
        account.password_hash = password_hash
        tokens.end_access(account, keep=keep, keep_tokens=keep_tokens)


def _password_is_right(account: Account | None, name: str, password: str) -> bool:
    SIGN_INS.spend(login_of(name))
    right = passwords.matches(account.password_hash if account else None, password)
    if right:
        SIGN_INS.forget(login_of(name))
    return right
