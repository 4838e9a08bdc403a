"""A team's posts, through a webhook receiver on the loopback address."""

import json
import socket
import threading
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from postil.core.db import db
from postil.jobs import queue
from postil.models.notifications import TeamChat
from postil.notifications import chat_posts, webhooks
from postil.notifications.chat_text import Post, PostedPaper, payload
from postil.operations.restore import suspend_links
from tests.support.factories import PaperFactory
from tests.support.jobs import another_process, passing, run_jobs
from tests.support.services import Reply, Services
from tests.support.waiting import wait_until

HOOK = "hooks/s3cret"


class Receiver(Services):
    def reply_to(self, request):
        self.answers.setdefault(request.place, ["ok"])
        return super().reply_to(request)

    def take(self):
        taken, self.requests = self.requests, []
        return [json.loads(request.body) for request in taken]


@pytest.fixture(scope="module")
def listening():
    with Receiver() as running:
        yield running


@pytest.fixture
def receiver(listening, configure):
    configure(POSTIL_CHAT_HOSTS=urlsplit(listening.url).netloc)
    listening.answers, listening.requests = {}, []
    return listening


def connect(lab, url, service="mattermost", **more):
    return lab.owner.put(f"/teams/{lab.id}/chat", {"service": service, "url": url, **more})


def state(lab):
    return lab.viewer.get(f"/teams/{lab.id}/chat").json["chat"]


@pytest.fixture
def posted(lab, receiver, later):
    lab.listed_paper(title="From before")
    assert connect(lab, f"{receiver.url}/{HOOK}", time_zone="Asia/Tokyo").status_code == 204
    assert "Optics lab" in receiver.take()[0]["text"]

    def texts():
        later()
        return [post["text"].replace("http://postil.localhost", "") for post in receiver.take()]

    return texts


def test_additions_become_one_post_that_survives_a_restart(lab, posted):
    tides, slip = lab.listed_paper(title="Tides"), lab.listed_paper(title="A slip")
    lab.edit(tides, remark="A remark")
    lab.editor.mutate("entry.remove", list_id=lab.list_id, paper_ids=[slip])
    own = {"paper_id": tides, "space_id": lab.editor.account_id, "changes": {"title": "Private"}}
    lab.editor.mutate("paper.edit", **own)
    lab.add(PaperFactory().id, to=lab.new_list("Mine", lab.editor.account_id))
    with another_process():
        assert posted() == [f"New on Shortlist, from Edgar:\n• Tides\n/papers/{tides}"]

    moving = {"list_id": lab.list_id, "papers": [{"paper_id": tides}]}
    lab.editor.mutate("entry.transfer", **moving, to_list_id=lab.new_list("Done"))
    assert posted() == []
    lab.add(*(PaperFactory().id for _ in range(13)))
    [text] = posted()
    assert (text.count("•"), text.endswith(f"And 3 more: /teams/{lab.id}")) == (10, True)


def test_tomorrows_presenter_is_posted_once_from_nine_in_the_teams_zone(lab, posted, monkeypatch):
    def at(day, hour):
        moment = datetime(2020, 3, day, hour, tzinfo=UTC)
        monkeypatch.setattr(chat_posts, "now", lambda: moment)
        return posted()

    tides = lab.listed_paper(title="Tides")
    lab.edit(tides, date="2020-03-05")
    assert at(3, 14) + at(3, 23) == []  # 23:00 two days before, and 8:00 the day before
    heading = "Tomorrow, Thursday 5 March, on Shortlist:"
    assert at(4, 0) == [f"{heading}\n• Tides (no presenter yet)\n/papers/{tides}"]
    assert at(4, 1) == []
    lab.edit(tides, presenter_id=lab.viewer.account_id)
    assert at(4, 2) == [f"{heading}\n• Vera presents Tides\n/papers/{tides}"]
    lab.edit(tides, presenter_id=lab.owner.account_id)
    lab.owner.patch(f"/teams/{lab.id}/chat", {"talks": False})
    assert at(4, 3) == []
    lab.owner.delete(f"/teams/{lab.id}/chat")
    assert (at(4, 4), queue.count("post_talks")) == ([], 0)


WITHDRAWALS = {
    "list deleted": lambda lab: lab.editor.mutate("list.delete", id=lab.list_id),
    "team deleted": lambda lab: lab.owner.mutate("team.delete", id=lab.id),
    "disconnected": lambda lab: lab.owner.delete(f"/teams/{lab.id}/chat"),
    "switched off": lambda lab: lab.owner.patch(f"/teams/{lab.id}/chat", {"additions": False}),
    "restored": lambda _: suspend_links(),
}


@pytest.mark.parametrize("how", WITHDRAWALS)
def test_nothing_is_posted_that_was_withdrawn_meanwhile(lab, posted, how):
    lab.listed_paper()
    assert queue.count("post_additions") == 1
    WITHDRAWALS[how](lab)
    assert posted() == []
    is_kept = db.session.get(TeamChat, lab.id) is not None
    assert is_kept == (how not in ("team deleted", "disconnected"))


def test_a_former_owners_channel_hears_nothing_until_an_owner_resumes_it(lab, posted):
    lab.listed_paper(title="Secret")
    lab.owner.mutate("team.hand_over", id=lab.id, account_id=lab.editor.account_id)
    assert (posted(), state(lab)["suspended"]) == ([], True)
    lab.editor.post(f"/teams/{lab.id}/chat/resume")
    lab.listed_paper(title="Tides")
    [text] = posted()
    assert ("Tides" in text, "Secret" in text) == (True, False)


def test_failures_are_shown_and_made_up_for(lab, receiver, posted):
    receiver.answer(HOOK, Reply(status=429, headers={"Retry-After": "600"}))
    lab.listed_paper(title="Tides")
    for minutes in (2, 10):
        with passing(minutes=minutes):
            run_jobs()
    assert len(receiver.take()) == 1

    receiver.answer(HOOK, Reply(status=503), Reply(status=404), "ok")
    assert [len(posted()), len(posted()), len(posted())] == [1, 1, 0]
    assert "HTTP 404" in state(lab)["error"]
    lab.listed_paper(title="Dunes")
    [text] = posted()
    assert ("Tides" in text, "Dunes" in text, state(lab)["error"]) == (True, True, None)


def test_the_address_is_stored_encrypted_and_never_shown(lab, posted, configure):
    row = db.session.execute(TeamChat.__table__.select()).one()
    assert "s3cret" not in f"{row} {lab.owner.get(f'/teams/{lab.id}/chat').text}"
    configure(POSTIL_SECRET_KEY="another key, of thirty-two letters")
    lab.listed_paper()
    assert posted() == []
    assert "Connect the chat again" in state(lab)["error"]


def test_each_service_is_asked_in_its_own_way(lab, receiver):
    connect(lab, f" {receiver.url}/services/T/B/x\n", "slack")
    connect(lab, f"{receiver.url}/api/webhooks/1/x?thread_id=2", "discord")
    connect(lab, f"{receiver.url}/", "matrix", room="!a/b:example.org", token="syt_x")
    *hooks, room = receiver.requests
    assert [one.headers["Authorization"] for one in (*hooks, room)] == [None, None, "Bearer syt_x"]
    assert room.place.startswith(
        "_matrix/client/v3/rooms/%21a%2Fb%3Aexample.org/send/m.room.message/"
    )
    slack, discord, matrix = receiver.take()
    assert (slack["mrkdwn"], discord["allowed_mentions"]) == (False, {"parse": []})
    assert (matrix["msgtype"], matrix["m.mentions"]) == ("m.notice", {})


def test_an_address_that_does_not_work_is_not_kept(lab, receiver):
    receiver.answer(HOOK, Reply(status=307, headers={"Location": f"{receiver.url}/hooks/other"}))
    for url, more, error in [
        (f"{receiver.url}/{HOOK}", {}, "redirects"),
        (f"{receiver.url}/lab/channels/papers", {}, "looks like"),
        (receiver.url.replace("//", "//chat.invalid\\@") + f"/{HOOK}", {}, "looks like"),
        (f"{receiver.url}/{HOOK}", {"time_zone": "../x"}, "not a time zone"),
        (receiver.url, {"service": "matrix", "room": "#lab:a.org", "token": "x"}, "room's ID"),
    ]:
        reply = connect(lab, url, **more)
        assert (reply.status_code, error in reply.text) == (422, True), reply.text
    assert (receiver.places, state(lab)) == ([HOOK], None)


def test_a_slow_receiver_is_given_up_on(lab, receiver, monkeypatch):
    may_answer = threading.Event()
    receiver.answer(HOOK, lambda _: may_answer.wait(60))
    monkeypatch.setattr(webhooks, "DEADLINE_SECONDS", 0.05)
    refusal = connect(lab, f"{receiver.url}/{HOOK}")
    wait_until(lambda: receiver.requests)
    may_answer.set()
    assert "did not answer in time" in refusal.text


def test_a_private_address_needs_the_admins_leave_at_every_post(
    lab, receiver, posted, configure, monkeypatch
):
    port = urlsplit(receiver.url).port
    stand_in = socket.getaddrinfo("127.0.0.1", port, type=socket.SOCK_STREAM)
    configure(POSTIL_CHAT_HOSTS="")
    lab.listed_paper()
    assert posted() == []
    assert "POSTIL_CHAT_HOSTS" in state(lab)["error"]

    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: stand_in)
    monkeypatch.setattr(webhooks, "_request", lambda *_, **__: pytest.fail("It asked."))
    for host in (f"127.0.0.1:{port}", "chat.invalid"):
        assert "private network" in connect(lab, f"https://{host}/{HOOK}").text
    assert "must begin with https" in connect(lab, f"http://chat.invalid/{HOOK}").text
    configure(POSTIL_FETCHING="off")
    assert "no outside service" in connect(lab, f"https://chat.invalid/{HOOK}").text


HOSTILE = [
    *(
        "@channel",
        "@everyone",
        "@room",
        "<!here>",
        "<@U1>",
        "<https://x.org|a>",
        "[a](https://x.org)",
    ),
    *(
        "![a](b)",
        "**",
        "_",
        "`",
        "~~",
        "||",
        "\n# ",
        "\n> ",
        "\\",
        "&lt;",
        "<b>",
        ":smile:",
        "a",
        " ",
    ),
]
WORDS = st.lists(st.sampled_from(HOSTILE), max_size=8).map("".join)


def text_for(service, papers):
    sent = payload(service, Post("id", "https://p.example/t", papers=papers, total=len(papers)))
    return sent.get("text") or sent.get("content") or sent["body"]


@given(WORDS, st.sampled_from(["slack", "discord", "mattermost", "matrix"]))
def test_a_title_stays_text(title, service):
    text = text_for(
        service, [PostedPaper(f"New on {title}:", f"A {title}.", "https://p.example/1")]
    )
    assert len(text.splitlines()) == 3
    assert not any(sign in text for sign in ("@c", "@e", "@r", "@U", ":smile:", "://x.org"))
    if service in ("slack", "mattermost"):
        assert "<" not in text
    if service in ("discord", "mattermost"):
        _, inline, _ = MarkdownIt().enable("strikethrough").parse(text)
        assert {token.type for token in inline.children} == {"text", "softbreak"}
    if service == "mattermost":
        shown = inline.children[2].content.replace("\u200b", "")
        assert shown == " ".join(f"• A {title}.".split())


@pytest.mark.parametrize("letter", ["*", "😀", "a"])
def test_a_post_fits_in_discords_limit(letter):
    papers = [
        PostedPaper(f"{n}{letter * 130}", letter * 220, "https://p.example") for n in range(10)
    ]
    text = text_for("discord", papers)
    assert len(text.encode("utf-16-le")) <= 2 * 2000
    assert f"And {10 - text.count('•')} more" in text
    assert "•" in text
