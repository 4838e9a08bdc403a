"""Where a note was made. Its quote places it in any version, so this is only a hint."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from postil.core.limits import PDF_PAGES
from postil.core.validation import Text

RECTANGLES = 1000
COORDINATE = 1_000_000
# For each type, the fields that it needs and those that it may have.
_FIELDS: dict[str, tuple[set[str], set[str]]] = {
    "abstract": (set(), set()),
    "pdf": ({"page"}, {"sha256", "rects", "area"}),
    "web": ({"url"}, {"title"}),
}


def _page_field(**options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(1, PDF_PAGES), **options)


class RectangleSchema(Schema):
    page = _page_field(required=True)
    box = fields.List(
        fields.Float(validate=validate.Range(-COORDINATE, COORDINATE)),
        required=True,
        validate=validate.Length(equal=4),
        metadata={"description": "Left, bottom, right and top, in the PDF's own coordinates"},
    )


class SourceSchema(Schema):
    type = fields.String(required=True, validate=validate.OneOf(list(_FIELDS)))
    page = _page_field()
    sha256 = fields.String(
        validate=validate.Regexp(r"^[0-9a-f]{64}(?!\n)$", error="is not a SHA-256 in hexadecimal."),
        metadata={"description": "Of the file that the page and rectangles are of"},
    )
    rects = fields.List(fields.Nested(RectangleSchema), validate=validate.Length(max=RECTANGLES))
    area = fields.Boolean()
    url = fields.String(
        validate=[
            validate.Length(max=4000),
            validate.Regexp(r"^https?://\S+(?!\n)$", error="is not a web address."),
        ]
    )
    title = Text(2000)

    @validates_schema
    def check_fields_of_type(self, source: dict[str, Any], **_: Any) -> None:
        needed, optional = _FIELDS[source["type"]]
        if missing := needed - source.keys():
            raise ValidationError("is missing.", min(missing))
        if others := source.keys() - needed - optional - {"type"}:
            raise ValidationError(f"does not go with the type {source['type']}.", min(others))
        if source.get("area") and not source.get("rects"):
            raise ValidationError("is missing: an area needs a rectangle.", "rects")


def area_quote(page: int) -> dict[str, str]:
    """What an area highlight shows wherever its picture cannot be shown."""
    return {"exact": f"[Area on page {page}]", "prefix": "", "suffix": ""}
