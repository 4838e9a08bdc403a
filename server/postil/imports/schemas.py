from typing import Any

from marshmallow import Schema, ValidationError, fields

from postil.formats.decoding import encoding_named


class EncodingName(fields.String):
    def _deserialize(self, *arguments: Any, **options: Any) -> str:
        try:
            return encoding_named(super()._deserialize(*arguments, **options))
        except ValueError as error:
            raise ValidationError(str(error)) from None


class SkippedSchema(Schema):
    where = fields.String()
    reason = fields.String()


class EncodingSchema(Schema):
    file = fields.String()
    encoding = fields.String()
    examples = fields.List(fields.String())


class ReportSchema(Schema):
    added = fields.Integer()
    merged = fields.Integer()
    unchanged = fields.Integer()
    skipped = fields.List(fields.Nested(SkippedSchema))
    skipped_count = fields.Integer()
    doubtful = fields.Integer()
    notes = fields.Integer()
    # The defaults are for reports that were stored without these.
    kinds = fields.Dict(
        fields.String(), fields.Dict(fields.String(), fields.Integer()), dump_default=dict
    )
    warnings = fields.List(fields.Nested(SkippedSchema), dump_default=list)
    warning_count = fields.Integer(dump_default=0)
    unused = fields.Dict(fields.String(), fields.Integer(), dump_default=dict)
    encodings = fields.List(fields.Nested(EncodingSchema), dump_default=list)


class JobSchema(Schema):
    id = fields.String()
    name = fields.String()
    format = fields.String(allow_none=True)
    target = fields.String()
    preview = fields.Boolean()
    state = fields.String(metadata={"enum": ["queued", "running", "previewed", "done", "failed"]})
    done = fields.Integer()
    total = fields.Integer(allow_none=True, metadata={"description": "An estimate until the end."})
    report = fields.Nested(ReportSchema)
    sample = fields.List(fields.String())
    error = fields.String(allow_none=True)
    created_at = fields.DateTime()
