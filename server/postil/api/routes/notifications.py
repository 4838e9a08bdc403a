from typing import Any, get_args
from urllib.parse import quote
from zoneinfo import available_timezones

from flask import redirect
from marshmallow import Schema, ValidationError, fields, validate
from werkzeug import Response

from postil.api import Blueprint, caller, lanes, public
from postil.core.validation import Id, is_email_address
from postil.models.notifications import ChatService
from postil.notifications import subscriptions, team_chats
from postil.notifications.emails import unsubscribe_page
from postil.notifications.webhooks import Channel

blueprint = Blueprint("notifications", __name__)


def _check_address(address: str) -> None:
    if not is_email_address(address):
        raise ValidationError("is not one e-mail address, such as ada@example.org.")


def _check_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError("is not a time zone, such as Europe/Paris.")


class EmailAddressSchema(Schema):
    address = fields.String(required=True, validate=_check_address)


class EmailTokenSchema(Schema):
    token = Id(required=True)


class EmailSwitchesSchema(Schema):
    mentions = fields.Boolean()
    replies = fields.Boolean()
    suspended = fields.Boolean()


class SubscriptionSchema(EmailSwitchesSchema):
    address = fields.String()
    confirmed = fields.Boolean()
    error = fields.String(allow_none=True)


class EmailSettingsSchema(Schema):
    available = fields.Boolean(metadata={"description": "The admin has named a mail server."})
    subscription = fields.Nested(SubscriptionSchema, allow_none=True)


class NewChatSchema(Schema):
    service = fields.String(required=True, validate=validate.OneOf(get_args(ChatService)))
    url = fields.String(required=True, validate=validate.Length(max=1000))
    room = fields.String(validate=validate.Length(max=255))
    token = fields.String(validate=validate.Length(max=1000))
    time_zone = fields.String(load_default="UTC", validate=_check_time_zone)


class ChatChangesSchema(Schema):
    additions = fields.Boolean()
    talks = fields.Boolean()
    time_zone = fields.String(validate=_check_time_zone)


class ChatSchema(ChatChangesSchema):
    service = fields.String()
    host = fields.String()
    connected_by = fields.String()
    suspended = fields.Boolean()
    error = fields.String(allow_none=True)


class ChatSettingsSchema(Schema):
    chat = fields.Nested(ChatSchema, allow_none=True)


@blueprint.get("/me/email")
@blueprint.response(200, EmailSettingsSchema)
def get_email() -> dict[str, Any]:
    """Where the caller gets e-mail, and about what."""
    return subscriptions.subscription_of(caller())


@blueprint.put("/me/email")
@blueprint.arguments(EmailAddressSchema)
@blueprint.response(204)
def set_address(body: dict[str, str]) -> None:
    """Give an address, which is sent a link that confirms it."""
    subscriptions.set_address(caller(), body["address"])


@blueprint.post("/me/email/confirm")
@blueprint.arguments(EmailTokenSchema)
@blueprint.response(204)
def confirm_address(body: dict[str, str]) -> None:
    """Confirm the address with the token from its link."""
    subscriptions.confirm(caller(), body["token"])


@blueprint.patch("/me/email")
@blueprint.arguments(EmailSwitchesSchema)
@blueprint.response(204)
def change_email(body: dict[str, bool]) -> None:
    """Choose what is sent, or resume after a restore or a change of password."""
    subscriptions.change(caller(), **body)


@blueprint.delete("/me/email")
@blueprint.response(204)
def remove_address() -> None:
    """Forget the caller's address."""
    subscriptions.remove(caller())


@blueprint.post("/unsubscribe/<token>")
@public
@blueprint.response(200)
def unsubscribe(token: str) -> dict[str, Any]:
    """Stop all e-mail to an address. A mail program's Unsubscribe button calls it (RFC 8058)."""
    subscriptions.unsubscribe(token)
    return {}


@blueprint.get("/unsubscribe/<token>")
@public
@blueprint.response(302)
def ask_to_unsubscribe(token: str) -> Response:
    """Lead to a page that asks first, since mail scanners open every link."""
    return redirect(unsubscribe_page(quote(token, safe="")))


@blueprint.get("/teams/<team_id>/chat")
@blueprint.response(200, ChatSettingsSchema)
def get_chat(team_id: str) -> dict[str, Any]:
    """The chat that a team posts to, without its address."""
    return {"chat": team_chats.chat_of(caller(), team_id)}


@blueprint.put("/teams/<team_id>/chat")
@lanes.OUTSIDE
@blueprint.arguments(NewChatSchema)
@blueprint.response(204)
def connect_chat(body: dict[str, Any], team_id: str) -> None:
    """Post a greeting to a channel, and if it arrives, make that the team's chat."""
    time_zone = body.pop("time_zone")
    channel = Channel(**{name: value.strip() for name, value in body.items()})
    team_chats.connect(caller(), team_id, channel, time_zone)


@blueprint.patch("/teams/<team_id>/chat")
@blueprint.arguments(ChatChangesSchema)
@blueprint.response(204)
def change_chat(body: dict[str, Any], team_id: str) -> None:
    """Choose what a team posts, and by which clock."""
    team_chats.change(caller(), team_id, **body)


@blueprint.post("/teams/<team_id>/chat/resume")
@blueprint.response(204)
def resume_chat(team_id: str) -> None:
    """Resume posting after a restore, or after the owner who connected the chat has gone."""
    team_chats.resume(caller(), team_id)


@blueprint.delete("/teams/<team_id>/chat")
@blueprint.response(204)
def disconnect_chat(team_id: str) -> None:
    """Stop posting, and forget the address."""
    team_chats.disconnect(caller(), team_id)
