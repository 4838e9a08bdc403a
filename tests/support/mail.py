"""A real SMTP server on the loopback address."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.waiting import free_port


class Mailbox:
    """Give `settings` to Postil. `options` are aiosmtpd's, for TLS and logins."""

    def __init__(self, **options):
        self.envelopes = []
        self.refusal = None  # an SMTP reply, such as "550 No such user"
        self._server = Controller(self, "127.0.0.1", free_port(), ready_timeout=60, **options)
        self.settings = {
            "POSTIL_SMTP_HOST": "127.0.0.1",
            "POSTIL_SMTP_PORT": str(self._server.port),
            "POSTIL_SMTP_SECURITY": "none",
            "POSTIL_SMTP_FROM": "postil@example.org",
        }

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.envelopes.append(envelope)
        return "250 OK"

    def take(self):
        """The messages since the last call, each with its `envelope`."""
        messages = []
        while self.envelopes:
            envelope = self.envelopes.pop(0)
            messages.append(parse(envelope.content))
            messages[-1].envelope = envelope
        return messages


def parse(content):
    return message_from_bytes(content, policy=policy.default)


def links_in(message):
    return re.findall(r"^http\S+", message.get_content(), re.M)
