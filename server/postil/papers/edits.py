"""A person's changes to a record: CSL variables by name, with None for one that they emptied."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from postil.core.errors import InvalidError
from postil.papers.version import UnusableRecordError, Version, version_of, web_link
from postil.records.csl import (
    DATE_VARIABLES,
    NAME_VARIABLES,
    TEXT_VARIABLES,
    clean_csl,
    from_csl,
    to_csl,
    venue_in,
)
from postil.records.identifiers import identify
from postil.records.names import typed_names
from postil.records.values import line_of, text_of

Edit = dict[str, Any]

LONGEST_KEY = 100
NOT_IN_A_KEY = re.compile(r"""[\s,{}"#%\\~=@]""")
# CSL has no variable for an arXiv id or a PDF's address.
_SCHEMES = {"DOI": "doi", "PMID": "pmid", "arxiv": "arxiv"}
_LINKS = {"URL": "url", "pdf_url": "pdf_url"}
_PLAIN = {"title": "title", "author": "authors", "issued": "year", "abstract": "abstract"}
_VARIABLES = {"type", *TEXT_VARIABLES, *NAME_VARIABLES, *DATE_VARIABLES}
EDITABLE = {*_VARIABLES, *_SCHEMES, *_LINKS, "abstract", "citation-key"}


def clean_edit(changes: Mapping[str, object]) -> Edit:
    edit = {name: _cleaned(name, value) for name, value in changes.items()}
    try:
        version_of(replace(from_csl(edit), links=["url:example.org"]))  # for its limits
    except UnusableRecordError as error:
        raise InvalidError(f"The record cannot be changed in this way: {error}.") from error
    return edit


def _cleaned(name: str, value: object) -> object:
    if name not in EDITABLE:
        raise InvalidError(f"A record has no field {name[:60]!r}.")
    if value is None or value == [] or (isinstance(value, str) and not value.strip()):
        return None
    cleaned, expected = _read(name, value)
    # Words for "none", such as "Anonymous" or "-", must not cost an offline edit its other fields.
    if not cleaned and not (name in _VARIABLES - {"type"} and _is_typed_text(value)):
        raise InvalidError(f"{name} must be {expected}.")
    return cleaned or None


def _is_typed_text(value: object) -> bool:
    if isinstance(value, dict):
        return isinstance(value.get("raw") or value.get("literal"), str)
    return all(map(_is_typed_text, value)) if isinstance(value, list) else isinstance(value, str)


def _read(name: str, value: object) -> tuple[object, str]:
    """The value in its stored form, if it is valid, and what a valid one is."""
    if name in NAME_VARIABLES and isinstance(value, list):
        value = typed_names(value)
    if name in _VARIABLES:
        expected = "a CSL type, such as book" if name == "type" else "valid CSL-JSON"
        return clean_csl({name: value}).get(name), expected
    text = line_of(value)
    if name in _SCHEMES:
        text = text.rstrip(".,;")  # as it ends a reference
        found = identify(text) or identify(f"{_SCHEMES[name]}:{text}") or ""
        scheme, _, bare = found.partition(":")
        return scheme == _SCHEMES[name] and bare, "a valid identifier of its kind"
    if name in _LINKS:
        return web_link(text), "an address that starts with https:// or http://"
    if name == "citation-key":
        legal = len(text) <= LONGEST_KEY and not NOT_IN_A_KEY.search(text)
        return legal and text, f'at most {LONGEST_KEY} characters, with no space or ,{{}}"#%\\~=@'
    return text_of(value), "text"


def apply_edit(version: Version, edit: Edit) -> Version:
    if not edit:
        return version
    before = to_csl(version)
    if "type" in edit:
        custom = before.get("custom", {})
        before["custom"] = {name: one for name, one in custom.items() if name != "bibtex-type"}
    record = from_csl(before | edit)
    changes = {field: getattr(record, field) for name, field in _PLAIN.items() if name in edit}
    changes |= {field: edit[name] for name, field in _LINKS.items() if name in edit}
    if record.venue != venue_in(before):
        changes["venue"] = record.venue
    if "citation-key" in edit:
        changes["citation_key"] = edit["citation-key"]
    replaced = tuple(f"{scheme}:" for name, scheme in _SCHEMES.items() if name in edit)
    given = {f"{scheme}:{edit[name]}" for name, scheme in _SCHEMES.items() if edit.get(name)}
    linked = {one for name in _LINKS if (one := identify(edit.get(name) or ""))}
    struck = {one for one in (*version.identifiers, *linked) if one.startswith(replaced)} - given
    return replace(
        version,
        **changes,
        csl=record.csl,
        identifiers=sorted({*version.identifiers, *given, *linked} - struck),
        withdrawn=sorted({*version.withdrawn, *struck} - given),
    )
