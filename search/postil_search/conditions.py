"""Boolean conditions on a document's fields, which Meilisearch or this process can evaluate.

They hold numbers only, so nothing that a person types ever reaches Meilisearch's filter syntax.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

Fields = Mapping[str, Any]


class Condition(Protocol):
    def render(self) -> str:
        """As a Meilisearch filter."""

    def holds(self, fields: Fields) -> bool: ...


@dataclass(slots=True)
class OneOf:
    """The field has one of these values."""

    field: str
    values: frozenset[int]

    def render(self) -> str:
        return f"{self.field} IN {list(self.values)}"

    def holds(self, fields: Fields) -> bool:
        return not self.values.isdisjoint(fields[self.field])


@dataclass(slots=True)
class Between:
    field: str
    low: int
    high: int

    def render(self) -> str:
        return f"{self.field} {self.low} TO {self.high}"

    def holds(self, fields: Fields) -> bool:
        return any(self.low <= value <= self.high for value in fields[self.field])


@dataclass(slots=True)
class Not:
    inner: Condition

    def render(self) -> str:
        return f"NOT ({self.inner.render()})"

    def holds(self, fields: Fields) -> bool:
        return not self.inner.holds(fields)


@dataclass(slots=True)
class _Joined:
    operator: str
    parts: list[Condition]

    def render(self) -> str:
        return "(" + f" {self.operator} ".join(part.render() for part in self.parts) + ")"

    def holds(self, fields: Fields) -> bool:
        combine = all if self.operator == "AND" else any
        return combine(part.holds(fields) for part in self.parts)


NOTHING: Condition = OneOf("key", frozenset())
EVERYTHING: Condition = Not(NOTHING)


def all_of(conditions: Iterable[Condition]) -> Condition:
    parts = [part for part in conditions if part is not EVERYTHING]
    if any(part is NOTHING for part in parts):
        return NOTHING
    return _join("AND", parts) if parts else EVERYTHING


def any_of(conditions: Iterable[Condition]) -> Condition:
    parts: list[Condition] = []
    values: dict[str, frozenset[int]] = {}
    for part in conditions:
        if part is EVERYTHING:
            return EVERYTHING
        if not isinstance(part, OneOf):
            parts.append(part)
        elif part.values:
            values[part.field] = values.get(part.field, frozenset()) | part.values
    parts += [OneOf(field, members) for field, members in values.items()]
    return _join("OR", parts) if parts else NOTHING


def at_least(count: int, conditions: Sequence[Condition]) -> Condition:
    """Halving the list keeps the formula far smaller than one that names every combination."""
    if count <= 0:
        return EVERYTHING
    if count > len(conditions):
        return NOTHING
    if count == 1:
        return any_of(conditions)
    if count == len(conditions):
        return all_of(conditions)
    left, right = conditions[: len(conditions) // 2], conditions[len(conditions) // 2 :]
    return any_of(
        all_of([at_least(on_left, left), at_least(count - on_left, right)])
        for on_left in range(max(0, count - len(right)), min(count, len(left)) + 1)
    )


def weighing(needed: float, weighted: Sequence[tuple[float, Condition]]) -> Condition:
    """The conditions that hold weigh at least this much together. Give the heaviest first."""
    if needed <= 0:
        return EVERYTHING
    if sum(weight for weight, _ in weighted) < needed:
        return NOTHING
    return any_of(
        all_of([condition, weighing(needed - weight, weighted[place + 1 :])])
        for place, (weight, condition) in enumerate(weighted)
    )


def _join(operator: str, parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else _Joined(operator, parts)
