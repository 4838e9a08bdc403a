"""Asks the server around Flask to keep a reply open, and to send pokes on it."""

from flask import Response, request

from postil.accounts.tokens import ValidToken

LISTENER = "postil.listener"


def hold_open(token: ValidToken) -> Response:
    """The reply of a route that streams the pokes of this token's account."""
    if request.method == "GET":
        request.environ.get("asgi.scope", {})[LISTENER] = token.account_id, token.id
    # An iterator, so that the reply has no Content-Length.
    return Response(iter([]), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
