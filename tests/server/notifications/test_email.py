"""Mentions and replies by e-mail, through a real SMTP server."""

import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult
from hypothesis import given
from hypothesis import strategies as st

from postil.accounts import tokens
from postil.core.db import db
from postil.core.settings import MailServer
from postil.jobs import queue
from postil.jobs.failures import failures
from postil.models.accounts import Account
from postil.notifications import delivery, emails, smtp
from postil.operations.restore import suspend_links
from tests.support.jobs import another_process, run_jobs
from tests.support.mail import Mailbox, links_in, parse
from tests.support.web import write_note


@pytest.fixture(scope="module")
def smtp_server():
    with Mailbox() as running:
        yield running


@pytest.fixture
def mailbox(smtp_server, configure):
    configure(**smtp_server.settings)
    smtp_server.take()
    smtp_server.refusal = None
    return smtp_server


def ask(person, mailbox, address):
    assert person.put("/me/email", {"address": address}).status_code == 204
    run_jobs()
    [message] = mailbox.take()
    return {"token": links_in(message)[0].partition("confirm=")[2]}


def subscribe(person, mailbox, address):
    assert person.post("/me/email/confirm", ask(person, mailbox, address)).status_code == 204


def state(person):
    return person.get("/me/email").json["subscription"]


@pytest.fixture
def paper(lab, mailbox):
    subscribe(lab.viewer, mailbox, "vera@example.org")
    return lab.listed_paper(title="Tides")


@pytest.fixture
def sent(mailbox, later):
    def subjects():
        later()
        return sorted(f"{one['To']}: {one['Subject']}" for one in mailbox.take())

    return subjects


MENTIONED = "vera@example.org: Edgar mentioned you on “Tides”"


def test_nothing_is_sent_until_the_same_account_confirms_the_address(lab, mailbox, paper, sent):
    first = ask(lab.owner, mailbox, "slip@example.org")
    assert lab.viewer.post("/me/email/confirm", first).status_code == 404
    ask(lab.owner, mailbox, "olga@example.org")
    assert lab.owner.post("/me/email/confirm", first).status_code == 404
    lab.note(lab.editor, paper, "@Olga @Edgar, look")
    assert sent() == []


def test_a_mention_arrives_after_a_restart_with_its_latest_text(lab, mailbox, paper, later):
    note = lab.note(lab.editor, paper, "@Vera is ths so?", quote={"exact": "at low tide"})
    run_jobs()
    assert mailbox.take() == []
    lab.editor.mutate("note.edit", id=note, body="@Vera is this so?\n.\n$x<y$ 潮")
    with another_process():
        later()

    [message] = mailbox.take()
    assert (message["From"], message.envelope.rcpt_tos) == (
        "Postil <postil@example.org>",
        ["vera@example.org"],
    )
    assert message.get_content_type() == "text/plain"
    text = message.get_content().replace("\r\n", "\n")
    assert "> “at low tide”\n\n> @Vera is this so?\n> .\n> $x<y$ 潮\n" in text
    assert links_in(message)[0] == f"http://postil.localhost/papers/{paper}?note={note}"


def test_each_person_in_a_thread_hears_once(lab, mailbox, paper, sent):
    subscribe(lab.owner, mailbox, "olga@example.org")
    root = lab.note(lab.viewer, paper, "A question")
    assert sent() == []
    lab.note(lab.owner, paper, "An answer", parent_id=root)
    assert sent() == ["vera@example.org: Olga replied on “Tides”"]
    reply = lab.note(lab.editor, paper, "@Vera no", parent_id=root)
    assert sent() == ["olga@example.org: Edgar replied on “Tides”", MENTIONED]
    lab.editor.mutate("note.edit", id=reply, body="@Vera no!")
    assert sent() == []

    lab.viewer.patch("/me/email", {"replies": False})
    lab.owner.delete("/me/email")
    lab.note(lab.editor, paper, "More", parent_id=root)
    assert sent() == []


def test_sharing_a_note_or_adding_a_name_is_news_and_an_undo_is_not(lab, paper, sent):
    note = write_note(lab.editor, paper, "@Vera, privately")
    assert sent() == []
    lab.editor.mutate("note.move", id=note, space_id=lab.id)
    assert sent() == [MENTIONED]
    lab.editor.mutate("note.move", id=note, space_id=lab.editor.account_id)
    lab.editor.mutate("note.move", id=note, space_id=lab.id, posted_at="2025-01-01T00:00:00Z")
    other = lab.note(lab.editor, paper, "Look")
    assert sent() == []
    lab.editor.mutate("note.edit", id=other, body="Look, @vera")
    assert sent() == [MENTIONED]


WITHDRAWALS = {
    "deleted": lambda lab, note: lab.editor.mutate("note.delete", id=note),
    "hidden": lambda lab, note: lab.owner.mutate("note.hide", id=note, hidden=True),
    "unshared": lambda lab, note: lab.editor.mutate(
        "note.move", id=note, space_id=lab.editor.account_id
    ),
    "name taken out": lambda lab, note: lab.editor.mutate("note.edit", id=note, body="Never mind"),
    "removed": lambda lab, _: lab.remove(lab.viewer),
    "team deleted": lambda lab, _: lab.owner.mutate("team.delete", id=lab.id),
    "switched off": lambda lab, _: lab.viewer.patch("/me/email", {"mentions": False}),
    "password reset": lambda lab, _: tokens.end_access(
        db.session.get(Account, lab.viewer.account_id)
    ),
    "restored": lambda *_: suspend_links(),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
def test_access_is_checked_when_the_message_is_sent(lab, paper, sent, how):
    note = lab.note(lab.editor, paper, "@Vera look")
    assert queue.count("email_note") == 1
    WITHDRAWALS[how](lab, note)
    assert (sent(), queue.count("email_note")) == ([], 0)


def test_the_header_unsubscribes_on_a_post_and_not_on_a_visit(
    lab, mailbox, paper, later, sent, anonymous
):
    lab.note(lab.editor, paper, "@Vera look")
    later()
    [message] = mailbox.take()
    assert b"List-Unsubscribe: <http://postil.localhost/api/" in message.envelope.content
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = message["List-Unsubscribe"].strip("<>").partition("/api/v1")[2]

    assert anonymous.get(path).location == links_in(message)[-1]
    assert state(lab.viewer)["mentions"]
    lab.note(lab.editor, paper, "@Vera again")
    assert anonymous.call("POST", path, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert sent() == []
    assert (state(lab.viewer)["mentions"], state(lab.viewer)["replies"]) == (False, False)


def test_a_passing_failure_is_retried_and_a_final_one_is_not(
    lab, mailbox, paper, sent, monkeypatch
):
    mailbox.refusal = "451 Try later"
    lab.note(lab.editor, paper, "@Vera look")
    assert [sent(), sent(), sent()] == [[], [], []]
    assert "SMTP 451" in state(lab.viewer)["error"]
    assert "vera" not in failures()[0].error
    mailbox.refusal = None
    assert (sent(), state(lab.viewer)["error"]) == ([MENTIONED], None)

    for refusal, attempts in (("550 No such user", 28), ("451 Try later", 1)):
        monkeypatch.setattr(delivery, "MOST_ATTEMPTS", attempts)
        mailbox.refusal = refusal
        lab.note(lab.editor, paper, "@Vera look")
        assert (sent(), queue.count("email_note")) == ([], 0)


def test_a_flood_waits_and_is_not_lost(lab, paper, sent):
    emails._EMAILS.add(lab.viewer.account_id, 59)
    for _ in range(2):
        lab.note(lab.editor, paper, "@Vera look")
    assert sent() == [MENTIONED]
    emails._EMAILS.forget(lab.viewer.account_id)
    assert sent() == [MENTIONED]


def test_bad_addresses_and_a_stream_of_confirmations_are_refused(api, mailbox):
    for address in ("ada", "a@b.org, c@d.org", "a@b.org\nBcc: c@d.org", "A <a@b.org>", "a@b.org\n"):
        assert api.put("/me/email", {"address": address}).status_code == 422
    replies = [api.put("/me/email", {"address": f"o'b+{n}@b.org"}) for n in range(6)]
    assert [reply.status_code for reply in replies] == [204] * 5 + [429]


HOSTILE = [
    "\r\n",
    "\u2028",
    "\x85",
    "Bcc: x@y.org",
    "=?utf-8?q?=0ABcc:_x@y.org?=",
    "=",
    "?",
    "é" * 40,
]


@given(st.lists(st.sampled_from([*HOSTILE, " ", "a" * 90]), max_size=6).map("".join))
def test_no_title_adds_a_header(title):
    server = MailServer("", 25, "none", "postil@example.org", None, None)
    plain, written = (
        parse(smtp.compose(server, "a@b.org", f"On {text}", f"é {text}").as_bytes())
        for text in ("Tides", title)
    )
    assert written.keys() == plain.keys()
    assert len(written["Subject"].splitlines()) == 1


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=mail"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", f"{path}.key", "-out", path]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, f"{path}.key")
    return path, context


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")]
)
def test_the_password_goes_only_to_a_trusted_server(
    api, configure, later, certificate, monkeypatch, security, option
):
    path, context = certificate
    logins = []

    def check(server, session, envelope, mechanism, login):
        logins.append(login)
        return AuthResult(success=login.password == b"right", handled=False)

    with Mailbox(**{option: context}, authenticator=check, auth_require_tls=False) as secured:
        login = {"POSTIL_SMTP_USER": "postil", "POSTIL_SMTP_PASSWORD": "wrong"}
        configure(**secured.settings | login | {"POSTIL_SMTP_SECURITY": security})
        api.put("/me/email", {"address": "ada@example.org"})
        later()
        assert ("certificate" in state(api)["error"], logins) == (True, [])
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
        later()
        assert "POSTIL_SMTP_PASSWORD" in state(api)["error"]
        configure(POSTIL_SMTP_PASSWORD="right")
        later()
        assert len(secured.take()) == 1


def test_a_server_without_starttls_gets_nothing_by_default(api, mailbox, configure):
    configure(POSTIL_SMTP_SECURITY="")
    api.put("/me/email", {"address": "ada@example.org"})
    run_jobs()
    assert ("STARTTLS" in state(api)["error"], mailbox.take()) == (True, [])
