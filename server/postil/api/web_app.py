import io
import json
from contextlib import closing
from zipfile import ZipFile

from flask import Flask, Response, request, send_file, send_from_directory
from werkzeug.exceptions import NotFound

from postil.core.addresses import base_url
from postil.core.errors import NotFoundError, UnavailableError
from postil.web import BUILT

_ONE_YEAR = 365 * 24 * 3600


def _with_address(package: bytes) -> io.BytesIO:
    """The extension offers this address when it asks which server to connect to."""
    filled = io.BytesIO(package)
    with ZipFile(filled, "a") as archive:
        archive.writestr("server.json", json.dumps({"address": base_url()}))
    filled.seek(0)
    return filled


def serve_client(app: Flask) -> None:
    @app.get("/downloads/<name>")
    def download(name: str) -> Response:
        built = send_from_directory(BUILT / "downloads", name, conditional=False)
        with closing(built):
            package = _with_address(b"".join(built.iter_encoded()))
        return send_file(package, as_attachment=True, download_name=name)

    @app.get("/assets/<path:name>")
    def asset(name: str) -> Response:
        # An asset's name holds a hash of its content.
        return send_from_directory(BUILT / "app" / "assets", name, max_age=_ONE_YEAR)

    # Not a catch-all route, which would turn the API's 405s into pages.
    @app.errorhandler(NotFound)
    def page(_: NotFound) -> Response:
        is_view = request.endpoint is None and not request.path.startswith("/api/")
        if not is_view or request.method not in ("GET", "HEAD"):
            return app.make_response(app.handle_user_exception(NotFoundError("Nothing is here.")))
        for name in (request.path.lstrip("/"), "index.html"):
            try:
                return send_from_directory(BUILT / "app", name)
            except (NotFound, ValueError):
                continue
        missing = UnavailableError("The web app is not built. Run `make setup`.")
        return app.make_response(app.handle_user_exception(missing))
