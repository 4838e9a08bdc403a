"""E-mail and team chat, from the settings pages to a real SMTP server and a webhook receiver."""

from playwright.sync_api import expect
from sqlalchemy import update

from postil.core.db import db, now, writing
from postil.models.jobs import Job
from tests.support.factories import PaperFactory
from tests.support.forms import assert_sound, fill, item, press
from tests.support.mail import links_in
from tests.support.services import Reply
from tests.support.waiting import wait_until
from tests.support.web import come_back_to, make_list, make_team, sign_in, write_note


def test_a_lab_asks_for_reminders_gets_them_and_stops_them(
    site, visit, new_page, services, mailbox
):
    nora, niels = site.add_account("Nora"), site.add_account("Niels")
    team = make_team(nora, "Shore lab", editors=[niels])

    page = visit(nora, "/settings/notifications", timezone_id="Europe/Oslo")
    page.get_by_label("E-mail address").fill("nora@example.org")
    press(page, "Send confirmation link")
    expect(item(page, "nora@example.org")).to_contain_text("Not confirmed")
    [confirmation] = wait_until(mailbox.take)
    phone = sign_in(new_page(service_workers="block"), links_in(confirmation)[0], "Nora")
    expect(phone.get_by_label("When someone mentions me")).to_be_checked()
    assert_sound(phone)

    services.answer("hooks/lab", Reply(status=404), "ok")
    page.get_by_role("main").get_by_role("link", name="Shore lab").click()
    press(page, "Connect a chat")
    fill(page, Webhook_URL="https://discord.com/api/webhooks/1/typed-and-not-sent")
    expect(page.get_by_label("Service")).to_have_value("discord")
    page.get_by_label("Service").select_option("Mattermost")
    fill(page, Webhook_URL=f"{services.url}/hooks/lab")
    press(page, "Connect and post a test")
    expect(page.get_by_role("alert")).to_contain_text("HTTP 404")
    assert_sound(page)
    press(page, "Connect and post a test")
    expect(item(page, "Mattermost")).to_contain_text("Connected by Nora")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Oslo")
    slow, sent, talks = [], [], page.get_by_label("Post tomorrow's presenter")
    page.on("request", lambda one: one.method == "PATCH" and sent.append(one.post_data_json))
    page.route("**/chat", lambda route: slow.append(route), times=1)
    for _ in range(3):
        talks.click()
    with page.expect_response(lambda reply: reply.request.method == "GET" and "/chat" in reply.url):
        slow[0].continue_()
    expect(talks).not_to_be_checked()
    assert sent == [{"talks": False}, {"talks": True}, {"talks": False}]
    assert not nora.get(f"/teams/{team}/chat").json()["chat"]["talks"]
    assert_sound(page)

    with site.database():
        paper = PaperFactory(title="Tides").id
    make_list(niels, "Autumn", [paper], team)
    write_note(niels, paper, "@Nora is this right?", team)
    with site.database(), writing():  # In place of waiting for a minute.
        waiting = Job.kind.in_(["email_note", "post_additions"])
        db.session.execute(update(Job).where(waiting).values(due_at=now()))
    [mention] = wait_until(mailbox.take)
    wait_until(lambda: any(b"New on Autumn" in request.body for request in services.requests))

    note_link, unsubscribe_link = links_in(mention)
    phone.goto(note_link)
    expect(phone.get_by_role("main")).to_contain_text("is this right?")
    phone.go_back()
    expect(phone.get_by_label("When someone mentions me")).to_be_checked()
    stranger = new_page(service_workers="block")
    stranger.goto(f"{unsubscribe_link}).")  # as copied out of a sentence
    press(stranger, "Unsubscribe")
    expect(stranger.get_by_role("heading")).to_have_text("You are unsubscribed")
    come_back_to(phone)
    expect(phone.get_by_label("When someone mentions me")).not_to_be_checked()

    press(page, "Disconnect")
    press(page.get_by_role("dialog"), "Disconnect")
    expect(page.get_by_role("button", name="Connect a chat")).to_be_visible()
