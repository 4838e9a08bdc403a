import pytest

from postil.core.limits import REQUEST_BYTES


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"name": ', 400, "The request is not valid JSON"),
        (b"\xff\xd8\xff\xe0", 400, "The request is not valid JSON"),
        (b'{"name": NaN}', 400, "NaN is not a number"),
        (b"[" * 40 + b"]" * 40, 400, "nested more than 32 levels"),
        (b"[" * 100_000, 400, "nested more than 32 levels"),
        (b" " * (REQUEST_BYTES + 1), 413, "over the limit of 4 MB"),
        (b"", 422, "name: Missing data"),
        (b"[]", 422, "Invalid input type"),
        (b'{"name": " "}', 422, "name cannot be empty."),
        (b'{"name": "x", "nmae": 1}', 422, "nmae: Unknown field."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_gets_a_sentence_that_names_the_cause(api, body, status, message):
    reply = api.call("POST", "/tokens", data=body)
    assert reply.status_code == status
    assert message in reply.json["error"]["message"]


def test_half_an_emoji_and_nul_are_stored_as_replacement_characters(api):
    api.call("POST", "/tokens", data=rb'{"name": "a\ud83d b\u0000"}')
    assert api.get("/tokens").json["tokens"][0]["name"] == "a\ufffd b\ufffd"


def test_unknown_routes_and_methods_answer_in_json(api):
    assert api.get("/nowhere").json["error"]["code"] == "not_found"
    assert api.put("/me").json["error"]["code"] == "method_not_allowed"
