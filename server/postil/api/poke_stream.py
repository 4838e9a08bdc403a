"""Asks the server around Flask to keep a reply open, and to send pokes on it."""

from flask import Response, request

LISTENER = "postil.listener"


def hold_open(account_id: str) -> Response:
    """The reply of a route that streams this account's pokes."""
    if request.method == "GET":
        request.environ.get("asgi.scope", {})[LISTENER] = account_id
    # An iterator, so that the reply has no Content-Length.
    return Response(iter([]), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
