from postil.core.errors import UnavailableError


class SourceError(UnavailableError):
    code = "source_failed"


class RefusedError(SourceError):
    """The service answered, with a status that trying again would not change."""

    def __init__(self, host: str, http_status: int) -> None:
        problem = "does not have it" if http_status == 404 else "refused the request"
        super().__init__(f"{host} {problem} (HTTP {http_status}).")
        self.http_status = http_status
