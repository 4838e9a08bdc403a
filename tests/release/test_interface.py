"""The release's routes, fields, commands, flags and settings are all still there."""

import json
import re

import click
import pytest

from postil.cli import postil
from tests.support.data import ROOT
from tests.support.released import FIXTURES

UPPER_LIMITS = ("maximum", "maxLength", "maxItems")
LOWER_LIMITS = ("minimum", "minLength", "minItems")


def released(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def resolve(document, node):
    while "$ref" in node:
        kind, name = node["$ref"].split("/")[-2:]
        node = document["components"][kind][name]
    # A nullable nested object is written as "anyOf": [the object, null].
    return resolve(document, node["anyOf"][0]) | {"nullable": True} if "anyOf" in node else node


def describe_routes(document):
    """A schema for each route, parameter, body, reply and field, by a name such as
    ("post /api/v1/notes", "request", "application/json", "quote", "exact")."""

    def walk(name, schema, is_required=False):
        schema = resolve(document, schema)
        yield name, schema | {"is_required": is_required}
        for field, inner in schema.get("properties", {}).items():
            yield from walk((*name, field), inner, field in schema.get("required", ()))
        if "items" in schema:
            yield from walk((*name, "[]"), schema["items"])

    def walk_content(name, message):
        yield name, {}
        for media, content in resolve(document, message).get("content", {}).items():
            yield from walk((*name, media), content.get("schema", {}))

    found = {}
    for path, operations in document["paths"].items():
        for method in operations.keys() - {"parameters"}:
            route, operation = f"{method} {path}", operations[method]
            found[route,] = {"is_public": operation.get("security") == []}
            found.update(walk_content((route, "request"), operation.get("requestBody", {})))
            for one in operation.get("parameters", ()):
                name = (route, "request", one["name"])
                found.update(walk(name, one["schema"], one.get("required", False)))
            for status, reply in operation["responses"].items():
                if status.startswith(("2", "3")):
                    found.update(walk_content((route, "reply", status), reply))
    return found


def breaks_in_request(old, new):
    yield from (key for key in ("default", "pattern") if new.get(key) != old.get(key))
    yield from (key for key in UPPER_LIMITS if key in new and new[key] < old.get(key, 1e99))
    yield from (key for key in LOWER_LIMITS if key in new and new[key] > old.get(key, -1e99))
    if old.get("nullable") and not new.get("nullable"):
        yield "nullable"
    if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
        yield "enum"


def breaks_in_routes(released, present):
    for name, old in released.items():
        if (new := present.get(name)) is None:
            yield name, "is gone"
        elif new.get("type") != old.get("type") or new.get("is_public") != old.get("is_public"):
            yield name, "changed its type or its need of a token"
        elif "request" in name[1:2]:
            yield from ((name, f"changed its {key}") for key in breaks_in_request(old, new))
        elif new.get("nullable") and not old.get("nullable"):
            yield name, "may now be null"
    for name, new in present.items():
        was_required = released.get(name, {}).get("is_required")
        is_asked = "request" in name[1:2] and name[:-1] in released
        if is_asked and new.get("is_required") and not was_required:
            yield name, "is now required"


def test_every_route_takes_and_gives_what_it_did(anonymous):
    old = describe_routes(released("openapi.json"))
    assert list(breaks_in_routes(old, describe_routes(anonymous.get("/openapi.json").json))) == []


@pytest.mark.parametrize(
    ("field", "schema", "complaint"),
    [
        (("request", "application/json", "body"), None, "is gone"),
        (("request", "application/json", "body"), {"maxLength": 9}, "changed its maxLength"),
        (("request", "application/json", "mood"), {"is_required": True}, "is now required"),
        (("reply", "201", "application/json", "body"), {"nullable": True}, "may now be null"),
    ],
)
def test_a_broken_route_is_noticed(field, schema, complaint):
    old, name = describe_routes(released("openapi.json")), ("post /api/v1/notes", *field)
    broken = old | {name: schema and old.get(name, {}) | schema}
    broken = {name: schema for name, schema in broken.items() if schema is not None}
    assert list(breaks_in_routes(old, broken)) == [(name, complaint)]


def describe_commands(command, path=()):
    """Each command, each spelling of an option, and each argument by its place."""
    yield path, {}
    arguments = [one for one in command["params"] if one["param_type_name"] == "argument"]
    for one in command["params"]:
        names = [arguments.index(one)] if one in arguments else one["opts"] + one["secondary_opts"]
        facts = ("required", "nargs", "multiple", "is_flag", "default", "envvar")
        yield from (((*path, name), {key: one.get(key) for key in facts}) for name in names)
        for choice in one["type"].get("choices", ()):
            yield (*path, names[0], choice), {}
    for name, inner in command.get("commands", {}).items():
        yield from describe_commands(inner, (*path, name))


def test_every_command_takes_what_it_did():
    old = dict(describe_commands(released("commands.json")))
    new = dict(describe_commands(postil.to_info_dict(click.Context(postil))))
    assert {name: new.get(name) for name in old} == old
    added = [name for name in new.keys() - old.keys() if name[:-1] in old]
    assert [name for name in added if new[name].get("required")] == []


def test_every_setting_is_still_in_the_manual():
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert set(released("settings.json")) - set(re.findall(r"POSTIL_\w+", manual)) == set()
