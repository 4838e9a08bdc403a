from importlib.metadata import version
from typing import Any

from flask import url_for
from marshmallow import Schema, fields

from postil.accounts.service import has_admin
from postil.api import Blueprint, public
from postil.core.addresses import base_url, loopback_only
from postil.core.settings import current_settings

blueprint = Blueprint("server", __name__)
_VERSION = version("postil")


class ProviderSchema(Schema):
    label = fields.String()
    url = fields.String()


class ServerSchema(Schema):
    name = fields.String()
    version = fields.String()
    needs_setup = fields.Boolean()
    public_url = fields.String()
    loopback_only = fields.Boolean()
    oidc = fields.Nested(ProviderSchema, allow_none=True)
    passwords = fields.Boolean()
    fetching = fields.Boolean()


@blueprint.get("/server")
@public
@blueprint.response(200, ServerSchema)
def describe_server() -> dict[str, Any]:
    """What a client needs to know before anyone signs in."""
    provider = current_settings().oidc
    return {
        "name": "postil",
        "version": _VERSION,
        "needs_setup": not has_admin(),
        "public_url": base_url(),
        "loopback_only": loopback_only(),
        "oidc": provider and {"label": provider.label, "url": url_for("oidc.start")},
        "passwords": current_settings().passwords,
        "fetching": current_settings().fetching,
    }
