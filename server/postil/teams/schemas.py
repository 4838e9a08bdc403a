from typing import Any, get_args

from marshmallow import Schema, fields, validate

from postil.models.teams import Role


def role_field(**options: Any) -> fields.String:
    known = validate.OneOf(get_args(Role), error="must be one of {choices}.")
    return fields.String(validate=known, **options)


class MemberSchema(Schema):
    id = fields.String(metadata={"description": "The account's id."})
    name = fields.String()
    role = role_field()
    active = fields.Boolean(metadata={"description": "False once the member has departed."})
    shares_status = fields.Boolean()
    seat = fields.Integer(metadata={"description": "Counts up from 0 in order of joining."})


class TeamSchema(Schema):
    id = fields.String()
    name = fields.String()
    role = role_field(metadata={"description": "The caller's role."})
    members = fields.List(fields.Nested(MemberSchema))
