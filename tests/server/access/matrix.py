"""How a row of the access table is written and tried. The rows are in `table.py`."""

import json
import re
from dataclasses import dataclass, field

from tests.server.access.world import PEOPLE
from tests.support.pdfs import paper_pdf

OK = "ok"
_MUTATION_STATUS = {"forbidden": 403, "not_found": 404}


def _outcomes(*outcomes):
    return dict(zip(PEOPLE, outcomes, strict=True))


# fmt: off
#                     anonymous outsider viewer editor owner removed admin
ANYONE =    _outcomes(OK,       OK,      OK,    OK,    OK,   OK,     OK)
SIGNED_IN = _outcomes(401,      OK,      OK,    OK,    OK,   OK,     OK)
MEMBERS =   _outcomes(401,      404,     OK,    OK,    OK,   404,    404)
EDITORS =   _outcomes(401,      404,     403,   OK,    OK,   404,    404)
OWNERS =    _outcomes(401,      404,     403,   403,   OK,   404,    404)
AUTHOR =    _outcomes(401,      404,     403,   OK,    403,  404,    404)  # of {note}: the editor
PRIVATE =   _outcomes(401,      404,     404,   404,   OK,   404,    404)  # to the owner
ADMINS =    _outcomes(401,      403,     403,   403,   403,  403,    OK)
NOBODY =    _outcomes(404,      404,     404,   404,   404,  404,    404)
# fmt: on


def _fill(template, names):
    """Replaces each {name} in the strings of a JSON value."""
    return json.loads(re.sub(r"\{(\w+)\}", lambda found: names[found[1]], json.dumps(template)))


@dataclass
class Route:
    """`request` is "METHOD path". A path that starts with // lies outside /api/v1."""

    request: str
    expected: dict
    body: dict | None = None
    # Sent as a form beside a file, in place of a body.
    upload: dict | None = None
    # A PDF is the body.
    pdf: bool = False
    # The reply must hold the team's words for its members. So its silence to others is telling.
    shows: bool = False
    # The request carries a secret that entitles anyone to the team's words.
    reveals: bool = False
    harmless = False

    def __str__(self):
        return self.request

    def subject(self, app):
        method, path = self.request.partition("?")[0].split()
        path = path[1:] if path.startswith("//") else f"/api/v1{path}"
        rule, _ = app.url_map.bind("localhost").match(path, method, return_rule=True)
        return f"{method} {rule.rule}"

    def attempt(self, world, person):
        """The outcome, and the reply's text."""
        names = world.names_for(person)
        method, path = _fill(self.request, names).split()
        options = {"json": _fill(self.body, names)}
        if self.upload:
            options = {"data": _fill(self.upload, names) | {"file": world.new_file()}}
        if self.pdf:
            options = {"data": paper_pdf()}
        reply = world.call(person, method, path, **options)
        return (OK if reply.status_code < 400 else reply.status_code), world.text_of(reply)


@dataclass
class Mutation:
    name: str
    expected: dict
    arguments: dict = field(default_factory=dict)
    # It is never refused, but must do nothing for anyone below an editor.
    harmless: bool = False
    shows = reveals = False

    def __str__(self):
        return self.name

    def subject(self, app):
        return self.name

    def attempt(self, world, person):
        names = world.names_for(person)
        mutation = {"id": "attempt", "name": self.name, "args": _fill(self.arguments, names)}
        body = {"protocol": 1, "account_id": names["me"], "mutations": [mutation]}
        reply = world.call(person, "POST", "/sync/push", json=body)
        if reply.status_code != 200:
            return reply.status_code, reply.text
        (verdict,) = reply.json["results"]
        code = OK if verdict["ok"] else verdict["error"]["code"]
        return _MUTATION_STATUS.get(code, code), reply.text
