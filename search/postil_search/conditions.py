"""Filters on a document's fields, which Meilisearch or this process can evaluate."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

Fields = Mapping[str, Any]

_UNSAFE = re.compile(r"[^a-z0-9|\x80-\U0010ffff]")
_LONGEST_VALUE = 110  # characters, as Meilisearch limits a value to under 500 bytes


def filter_value(text: str) -> str:
    """The text as a filterable field stores it.

    Escaping keeps typed text out of the filter syntax. It also keeps apart ids that differ only
    in case, which Meilisearch would take for one.
    """
    escaped = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02x}", text)
    return escaped if escaped.isascii() and len(escaped) < 400 else escaped[:_LONGEST_VALUE]


def filter_values(texts: Iterable[str]) -> frozenset[str]:
    """Quick for thousands of ids, which seldom need escaping."""
    values = frozenset(texts)
    is_plain = max(map(len, values), default=0) <= _LONGEST_VALUE
    is_plain = is_plain and not _UNSAFE.search("".join(values))
    return values if is_plain else frozenset(map(filter_value, values))


class Condition(Protocol):
    def render(self) -> str:
        """As a Meilisearch filter."""

    def holds(self, fields: Fields) -> bool: ...


@dataclass(frozen=True, slots=True)
class OneOf:
    """The field has one of these values, each made by `filter_value`."""

    field: str
    values: frozenset[str]

    def render(self) -> str:
        listed = "','".join(self.values)
        return f"{self.field} IN ['{listed}']" if self.values else f"{self.field} IN []"

    def holds(self, fields: Fields) -> bool:
        return not self.values.isdisjoint(fields[self.field])


@dataclass(frozen=True, slots=True)
class Between:
    field: str
    low: int
    high: int

    def render(self) -> str:
        return f"{self.field} {self.low} TO {self.high}"

    def holds(self, fields: Fields) -> bool:
        return any(self.low <= value <= self.high for value in fields[self.field])


@dataclass(frozen=True, slots=True)
class Not:
    inner: Condition

    def render(self) -> str:
        return f"NOT ({self.inner.render()})"

    def holds(self, fields: Fields) -> bool:
        return not self.inner.holds(fields)


@dataclass(frozen=True, slots=True)
class _Joined:
    operator: str
    parts: list[Condition]

    def render(self) -> str:
        return "(" + f" {self.operator} ".join(part.render() for part in self.parts) + ")"

    def holds(self, fields: Fields) -> bool:
        combine = all if self.operator == "AND" else any
        return combine(part.holds(fields) for part in self.parts)


NOTHING: Condition = OneOf("row", frozenset())
EVERYTHING: Condition = Not(NOTHING)


def all_of(conditions: Iterable[Condition]) -> Condition:
    parts = [part for part in conditions if part is not EVERYTHING]
    if any(part is NOTHING for part in parts):
        return NOTHING
    return _join("AND", parts) if parts else EVERYTHING


def parts_of(condition: Condition) -> list[Condition]:
    """The conditions that must all hold for it to."""
    if isinstance(condition, _Joined) and condition.operator == "AND":
        return [part for inner in condition.parts for part in parts_of(inner)]
    return [condition]


def any_of(conditions: Iterable[Condition]) -> Condition:
    parts: list[Condition] = []
    values: dict[str, frozenset[str]] = {}
    for part in conditions:
        if part is EVERYTHING:
            return EVERYTHING
        if not isinstance(part, OneOf):
            parts.append(part)
        elif part.values:
            values[part.field] = values.get(part.field, frozenset()) | part.values
    parts += [OneOf(field, members) for field, members in values.items()]
    return _join("OR", parts) if parts else NOTHING


def _join(operator: str, parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else _Joined(operator, parts)
