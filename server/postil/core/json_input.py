"""Reads JSON that came from outside into values that both databases can store."""

import json
import re
from typing import Any

from postil.core.errors import PostilError
from postil.core.limits import JSON_DEPTH

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def parse_json(body: bytes) -> Any:
    # Not orjson, which would refuse a whole push over half an emoji in one quote.
    try:
        return _storable(json.loads(body, parse_constant=_refuse_constant), JSON_DEPTH)
    except RecursionError:
        raise PostilError(
            f"The JSON is nested more than {JSON_DEPTH} levels deep.", "too_deep"
        ) from None
    except ValueError as error:
        raise PostilError(f"The request is not valid JSON: {error}.", "bad_json") from error


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def _storable(value: Any, levels_left: int) -> Any:
    """Replaces what databases cannot store: NUL, and half of a surrogate pair."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value)
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise ValueError("a number is too large")
    if not isinstance(value, dict | list):
        return value
    if levels_left == 0:
        raise RecursionError
    if isinstance(value, list):
        return [_storable(item, levels_left - 1) for item in value]
    return {_storable(key, 0): _storable(item, levels_left - 1) for key, item in value.items()}
