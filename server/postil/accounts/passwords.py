import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from postil.core.errors import InvalidError

SHORTEST = 8
LONGEST = 1024

_hasher = PasswordHasher()
# Each hash takes 64 MB, so a burst of sign-ins must queue.
_one_at_a_time = threading.Lock()


def hash_password(password: str) -> str:
    if len(password) < SHORTEST:
        raise InvalidError(f"A password needs at least {SHORTEST} characters.")
    with _one_at_a_time:
        return _hasher.hash(_normalised(password))


def matches(password_hash: str | None, password: str) -> bool:
    """Takes as long with no hash as with one, so that timing does not reveal names."""
    stored = password_hash or _decoy()
    try:
        with _one_at_a_time:
            return _hasher.verify(stored, _normalised(password)) and password_hash is not None
    except VerificationError:
        return False


def _normalised(password: str) -> str:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password)


@cache
def _decoy() -> str:
    return hash_password("no account has this hash")
