"""Writes an e-mail as plain text, and hands it to the admin's mail server."""

import re
import smtplib
import ssl
from contextlib import closing, suppress
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from postil.core.db import now
from postil.core.ids import derived_id, new_id
from postil.core.settings import MailServer
from postil.core.validation import one_line
from postil.notifications.delivery import DeliveryError

_TIMEOUT_SECONDS = 30
# Folding would turn a long link in a header into encoded words, which no mail program follows.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")


def compose(
    server: MailServer,
    to: str,
    subject: str,
    text: str,
    *,
    name: str | None = None,
    thread: str | None = None,
    unsubscribe_url: str | None = None,
) -> EmailMessage:
    """Messages with one `name` have one id, so a mailbox can drop a repeat after a crash."""
    domain = server.sender.rpartition("@")[2]
    message = EmailMessage(_POLICY)
    message["From"] = Address("Postil", addr_spec=server.sender)
    message["To"] = Address(addr_spec=to)
    # The library would decode a title such as "=?utf-8?q?=0ABcc:…?=" into a line break.
    message["Subject"] = re.sub(r"=(?=\?)", "= ", one_line(subject))
    message["Date"] = format_datetime(now())
    message["Auto-Submitted"] = "auto-generated"
    message.set_raw("Message-ID", f"<{derived_id(name or new_id(), to)}@{domain}>")
    if thread:
        message.set_raw("References", f"<{derived_id(thread)}@{domain}>")
    if unsubscribe_url:
        message.set_raw("List-Unsubscribe", f"<{unsubscribe_url}>")
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.set_content(text)
    return message


def send(server: MailServer, to: str, message: EmailMessage) -> None:
    try:
        with closing(_connect(server)) as connection:
            if server.security == "starttls":
                connection.starttls(context=ssl.create_default_context())
            if server.user:
                connection.login(server.user, server.password or "")
            connection.sendmail(server.sender, [to], message.as_bytes())
            with suppress(OSError):  # It has been accepted, and must not be sent again.
                connection.quit()
    except OSError as error:
        raise _explain(error) from None


def _connect(server: MailServer) -> smtplib.SMTP:
    if server.security == "tls":
        context = ssl.create_default_context()
        return smtplib.SMTP_SSL(server.host, server.port, timeout=_TIMEOUT_SECONDS, context=context)
    return smtplib.SMTP(server.host, server.port, timeout=_TIMEOUT_SECONDS)


def _explain(error: OSError) -> DeliveryError:
    """What the admin can mend is never final, so that the message goes out once they have."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            [(code, _)] = error.recipients.values()
            reason = f"The mail server refused this address (SMTP {code})."
            return DeliveryError(reason, is_final=code >= 500)
        case smtplib.SMTPDataError(smtp_code=code):
            reason = f"The mail server refused the message (SMTP {code})."
            return DeliveryError(reason, is_final=code >= 500)
        case smtplib.SMTPAuthenticationError():
            reason = "The mail server refused POSTIL_SMTP_USER or POSTIL_SMTP_PASSWORD."
        case smtplib.SMTPSenderRefused(smtp_code=code):
            reason = f"The mail server refused POSTIL_SMTP_FROM, or wants a login (SMTP {code})."
        case smtplib.SMTPNotSupportedError():
            reason = "The mail server offers no STARTTLS, or no login. See POSTIL_SMTP_SECURITY."
        case ssl.SSLCertVerificationError():
            reason = "The mail server's certificate is not trusted."
        case ssl.SSLError():
            reason = "The mail server could not be reached over TLS. See POSTIL_SMTP_SECURITY."
        case _:
            reason = "The mail server could not be reached."
    return DeliveryError(reason)
