import re

# Meilisearch passes LMDB's errors on as "internal", so only the message tells them apart.
_DAMAGE = re.compile(r"MDB_(?:CORRUPTED|INVALID|PAGE_NOTFOUND|VERSION_MISMATCH|PANIC)")


class MeiliError(Exception):
    """Meilisearch could not be reached, or refused. The message is fit to show."""

    def __init__(self, message: str, code: str = "unreachable") -> None:
        super().__init__(message)
        self.code = code

    @property
    def is_damage(self) -> bool:
        return self.code == "damaged"


def refusal(reply: object) -> MeiliError:
    # Meilisearch's own message can quote a query or a document, which must stay out of logs.
    error = reply if isinstance(reply, dict) else {}
    code = str(error.get("code", "unknown"))
    if code in ("invalid_api_key", "missing_authorization_header"):
        return MeiliError("Meilisearch refused the key. Check POSTIL_MEILI_KEY.", code)
    if code == "internal" and _DAMAGE.search(str(error.get("message"))):
        return MeiliError("The files of the search index are damaged.", "damaged")
    return MeiliError(f"Meilisearch reported the error {code}.", code)
