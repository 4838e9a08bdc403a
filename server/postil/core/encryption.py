"""Encrypts the secrets that Postil must use again, such as a key to another service.

The encryption key is outside the database, so a backup gives none of them away.
"""

import base64
import hashlib
import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.fernet import Fernet, InvalidToken

from postil.core.errors import SetupError
from postil.core.ids import new_secret
from postil.core.settings import current_settings

KEY_FILE = "secret.key"


class UndecryptableError(SetupError):
    code = "undecryptable"

    def __init__(self) -> None:
        super().__init__("This was stored under another encryption key. Enter it again.")


def encrypt(secret: str) -> str:
    return _cipher().encrypt(secret.encode()).decode()


def decrypt(stored: str) -> str:
    """Raises UndecryptableError, as after a restore on a machine that lacks the key."""
    try:
        return _cipher().decrypt(stored).decode()
    except InvalidToken:
        raise UndecryptableError from None


def _cipher() -> Fernet:
    settings = current_settings()
    key = settings.secret_key or _key_in(settings.data / KEY_FILE)
    return Fernet(base64.urlsafe_b64encode(hashlib.sha256(key.encode()).digest()))


def _key_in(path: Path) -> str:
    if not path.exists():
        # Linked into place once it is whole, so that of two processes both get the first's key.
        with NamedTemporaryFile("w", dir=path.parent, prefix=".partial-") as partial:
            print(new_secret(), file=partial, flush=True)
            os.fsync(partial.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(partial.name)
    if not (key := path.read_text().strip()):
        raise SetupError(f"The data folder's {KEY_FILE} is empty. Put it back, or delete it.")
    return key
