"""Failures that a person can act on. Each message is a sentence that is shown as it is."""


class PostilError(Exception):
    status = 400
    code = "bad_request"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


class SignedOutError(PostilError):
    status = 401
    code = "signed_out"


class RevokedError(SignedOutError):
    def __init__(self, account_id: str) -> None:
        super().__init__("This device's access was revoked.")
        self.account_id = account_id


class ForbiddenError(PostilError):
    status = 403
    code = "forbidden"


class NotFoundError(PostilError):
    status = 404
    code = "not_found"


class ConflictError(PostilError):
    status = 409
    code = "conflict"


class TooLargeError(PostilError):
    status = 413
    code = "too_large"


class InvalidError(PostilError):
    status = 422
    code = "invalid"


class RateLimitedError(PostilError):
    status = 429
    code = "rate_limited"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnavailableError(PostilError):
    status = 503
    code = "unavailable"


class SetupError(PostilError):
    """The installation is at fault: a setting, the data folder or a port."""

    status = 503
    code = "setup"
