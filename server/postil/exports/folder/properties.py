"""Updates a page's front matter, which both Postil and the person write to."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from postil.exports.markdown import dump_properties

Properties = Mapping[str, Any]

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # Not every build has the fast one.
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)", re.S | re.M)
_SETS = ("tags", "aliases")


def split(text: str) -> tuple[Properties | None, str]:
    """The properties, or None if they cannot be read; and the text after them."""
    found = _FRONT_MATTER.match(text)
    return (_load(found[1]), text[found.end() :]) if found else ({}, text)


def update(text: str, before: Properties, after: Properties, newline: str) -> str:
    """Applies what Postil changed, except where the person changed the same property.

    Only those properties' lines are rewritten, so the person's comments and layout stay.
    """
    found = _FRONT_MATTER.match(text)
    source = found[1] if found else ""
    present = _load(source)
    if present is None:
        return text
    wanted = _merged(present, before, after)
    if wanted == present:
        return text
    for name in [*before, *after]:
        if wanted.get(name) != present.get(name):
            lines = dump_properties({name: wanted[name]}) if name in wanted else ""
            source = _replace(source, name, lines.replace("\n", newline))
    if _load(source) != wanted:  # Written in a style that cannot be edited line by line.
        return text
    if found:
        return text[: found.start(1)] + source + text[found.end(1) :]
    return f"---{newline}{source}---{newline}{text}"


def _load(source: str) -> Properties | None:
    try:
        loaded = yaml.load(source, _LOADER)
    except (yaml.YAMLError, ValueError):  # The latter for a date such as 2025-02-30.
        return None
    return {} if loaded is None else loaded if isinstance(loaded, dict) else None


def _merged(present: Properties, before: Properties, after: Properties) -> Properties:
    wanted = dict(present)
    for name in [*before, *after]:
        own, old, new = present.get(name), before.get(name), after.get(name)
        if old == new:
            continue
        if own != old and name in _SETS and isinstance(own, list):
            old, new = old or [], new or []
            kept = [one for one in own if one in new or one not in old]
            new = kept + [one for one in new if one not in old and one not in own]
        elif own != old:
            continue
        if new:
            wanted[name] = new
        else:
            wanted.pop(name, None)
    return wanted


def _replace(source: str, name: str, lines: str) -> str:
    """A property goes on for as long as its lines are indented, or are items of a list."""
    entry = rf"^{re.escape(name)}[ \t]*:.*\n(?:(?:\r?\n)*[ \t-].*\n)*"
    found = re.search(entry, source, re.M)
    return source[: found.start()] + lines + source[found.end() :] if found else source + lines
