"""The messages of docs/sync.md."""

from marshmallow import EXCLUDE, Schema, fields, validate

from postil.accounts.schemas import AccountSchema
from postil.core.validation import Id

MUTATIONS_PER_PUSH = 200
CHANGES_PER_PULL = 1000
CHECKPOINTS_PER_QUESTION = 5000


class EnvelopeSchema(Schema):
    class Meta:
        unknown = EXCLUDE

    protocol = fields.Integer(required=True)
    account_id = Id(required=True)
    checkpoint = Id(load_default=None)


class MutationSchema(Schema):
    id = Id(required=True)
    name = fields.String(required=True)
    args = fields.Dict(required=True)


class PushSchema(EnvelopeSchema):
    mutations = fields.List(fields.Nested(MutationSchema), required=True)


class PullSchema(EnvelopeSchema):
    cursors = fields.Dict(Id(), fields.Integer(validate=validate.Range(0)), load_default=dict)
    limit = fields.Integer(load_default=500, validate=validate.Range(1, CHANGES_PER_PULL))


class CheckpointsSchema(EnvelopeSchema):
    checkpoints = fields.List(
        Id(), required=True, validate=validate.Length(max=CHECKPOINTS_PER_QUESTION)
    )


class VerdictSchema(Schema):
    id = fields.String()
    ok = fields.Boolean()
    result = fields.Dict()
    error = fields.Dict(fields.String(), fields.String())


class PushedSchema(Schema):
    results = fields.List(fields.Nested(VerdictSchema))
    checkpoint = fields.String(allow_none=True)


class SyncedSpaceSchema(Schema):
    id = fields.String()
    kind = fields.String(metadata={"enum": ["personal", "team"]})
    name = fields.String()
    role = fields.String(metadata={"enum": ["owner", "editor", "viewer"]})
    cursor = fields.Integer()
    version = fields.Integer()


class RowChangeSchema(Schema):
    space_id = fields.String()
    kind = fields.String()
    id = fields.String()
    version = fields.Integer()
    lineage = fields.List(fields.String())
    row = fields.Dict(allow_none=True)


class PulledSchema(Schema):
    epoch = fields.String()
    checkpoint = fields.String(allow_none=True)
    reset = fields.Boolean()
    account = fields.Nested(AccountSchema)
    spaces = fields.List(fields.Nested(SyncedSpaceSchema))
    removed = fields.List(fields.String())
    deleted = fields.List(fields.String())
    changes = fields.List(fields.Nested(RowChangeSchema))
    remaining = fields.Integer()


class LostSchema(Schema):
    lost = fields.List(fields.String())
    checkpoint = fields.String(allow_none=True)
