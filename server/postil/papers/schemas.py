from dataclasses import replace
from typing import Any

from marshmallow import EXCLUDE, Schema, fields, post_load, validate

from postil.core.validation import Text
from postil.papers.version import (
    MAX_ABSTRACT_LENGTH,
    MAX_AUTHORS,
    MAX_FIELD_LENGTH,
    MAX_LINKS,
    MAX_TITLE_LENGTH,
)
from postil.records.csl import from_csl, set_authors
from postil.records.names import display_names, names_of
from postil.records.record import PaperRecord
from postil.records.values import MAX_CITATION_COUNT
from postil.records.venues import venue_of


def bounded_list(item: Any, limit: int, **options: Any) -> fields.List[Any]:
    bound = validate.Length(max=limit, error=f"has more than {limit:,} items.")
    return fields.List(item, validate=bound, **options)


def citation_count_field() -> fields.Integer:
    return fields.Integer(allow_none=True, validate=validate.Range(0, MAX_CITATION_COUNT))


class AppearanceSchema(Schema):
    id = fields.String()
    venue = fields.String(allow_none=True)
    year = fields.Integer(allow_none=True)
    title = fields.String(allow_none=True)
    url = fields.String(allow_none=True)
    pdf_url = fields.String(allow_none=True)


class PaperSchema(AppearanceSchema):
    authors = fields.List(fields.String())
    abstract = fields.String(allow_none=True)
    identifiers = fields.List(fields.String())
    appearances = fields.List(fields.Nested(AppearanceSchema))
    catalogue = fields.Boolean()
    sample = fields.Boolean()
    citation_count = fields.Integer(allow_none=True)
    csl = fields.Dict(metadata={"description": "CSL-JSON, where one paper is asked for by its id."})
    citation_key = fields.String(allow_none=True)
    missing = fields.List(fields.String(), metadata={"description": "What a citation needs."})
    edit = fields.Dict(metadata={"description": "The changes that were made to it."})
    original = fields.Dict(metadata={"description": "Its fields without those changes."})
    refreshed = fields.Boolean()


class RecordChangesSchema(Schema):
    changes = fields.Dict(
        load_default=dict,
        metadata={"description": "CSL variables, `arxiv` and `pdf_url`. Null empties one."},
    )
    restore = bounded_list(Text(100), 200, metadata={"description": "Back to the original."})
    undo_refresh = fields.Boolean()


class DescriptionSchema(Schema):
    title = Text(MAX_TITLE_LENGTH, allow_none=True)
    authors = bounded_list(Text(MAX_FIELD_LENGTH), MAX_AUTHORS)
    abstract = Text(MAX_ABSTRACT_LENGTH, allow_none=True)
    venue = Text(MAX_FIELD_LENGTH, allow_none=True)
    year = fields.Integer(allow_none=True)
    url = fields.String(allow_none=True)
    pdf_url = fields.String(allow_none=True)


class ClaimSchema(DescriptionSchema):
    """What a page or a person says about a paper."""

    class Meta:
        unknown = EXCLUDE  # a claim from an outside service also names its source

    links = bounded_list(fields.String(), MAX_LINKS)
    csl = fields.Dict(allow_none=True)
    citation_count = citation_count_field()

    @post_load
    def _as_record(self, claim: dict[str, Any], **_: Any) -> PaperRecord:
        """The plain fields win, and `csl` fills those that are empty."""
        record = from_csl(claim.pop("csl", None) or {})
        names = names_of(claim.pop("authors", []))
        if names and display_names(names) != record.authors:
            set_authors(record, names)
        claim["venue"] = venue_of(claim.get("venue"))
        claim["links"] = [*claim.get("links", []), *record.links]
        return replace(
            record, **{name: one for name, one in claim.items() if one not in (None, "")}
        )
