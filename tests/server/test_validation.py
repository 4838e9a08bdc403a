from datetime import UTC, datetime

import pytest
from marshmallow import ValidationError

from postil.core.validation import Id, Moment


@pytest.mark.parametrize("text", ["", "abc\n", "a b", "a" * 65])
def test_an_id_is_checked_to_its_last_character(text):
    assert Id().deserialize("abc_1-X") == "abc_1-X"
    with pytest.raises(ValidationError, match="not a valid id"):
        Id().deserialize(text)


@pytest.mark.parametrize("text", ["0001-01-01T00:00:00+05:00", "9999-12-31T23:00:00-05:00"])
def test_a_moment_must_exist_in_utc(text):
    assert Moment().deserialize("2025-07-15T09:00") == datetime(2025, 7, 15, 9, tzinfo=UTC)
    with pytest.raises(ValidationError, match="not a plausible date"):
        Moment().deserialize(text)
