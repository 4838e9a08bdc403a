import hashlib
import secrets

_ALPHABET = b"0123456789abcdefghjkmnpqrstvwxyz"
_BYTE_TO_LETTER = _ALPHABET * 8


def new_id() -> str:
    """100 random bits, in the form that clients use too."""
    return secrets.token_bytes(20).translate(_BYTE_TO_LETTER).decode()


def new_secret() -> str:
    return secrets.token_bytes(40).translate(_BYTE_TO_LETTER).decode()


def digest(secret: str) -> str:
    """What is stored in a secret's place. Secrets are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def derived_id(*sources: str) -> str:
    """The same id whenever the same thing is made again, as it may be after a restore."""
    return digest("/".join(sources))[:24]
