"""The extension's store, in the background worker of real Chromium."""

from playwright.sync_api import expect

from tests.support.extension_views import editor, open_paper, press
from tests.support.relay import Relay
from tests.support.waiting import wait_until
from tests.support.web import write_note


def rewrite(view, seen, text):
    press(view.get_by_role("article").filter(has_text=seen), "Edit note")
    editor(view).fill(text)
    press(view, "Save note")
    expect(view.get_by_role("article").filter(has_text=text)).to_be_visible()


def test_two_profiles_edit_offline_and_keep_every_word(new_profile, writer, paper_id):
    write_note(writer, paper_id, "A slow proof. 这个方法很慢，实验不够。")
    write_note(writer, paper_id, "Verdict: unsure")
    profiles = new_profile(writer), new_profile(writer)
    views = [open_paper(profile) for profile in profiles]
    edits = (
        ("A fast proof. 这个算法很慢，实验不够。", "Verdict: accept"),
        ("A slow lemma. 这个方法很慢，实验充分。", "Verdict: reject"),
    )
    for profile, view, (text, verdict) in zip(profiles, views, edits, strict=True):
        expect(view.get_by_text("Verdict: unsure")).to_be_visible()
        profile.context.set_offline(True)
        rewrite(view, "A slow proof", text)
        rewrite(view, "Verdict", verdict)
        expect(view.locator(".sync-indicator")).to_have_text("2 pending")

    for profile in profiles:
        profile.context.set_offline(False)

    for view in views:
        expect(view.get_by_text("A fast lemma. 这个算法很慢，实验充分。")).to_be_visible()
        sides = view.locator(".note-conflict-text")
        expect(sides).to_have_count(2)
        assert sorted(sides.all_inner_texts()) == ["Verdict: accept", "Verdict: reject"]
    views[0].locator(".note-conflict-side", has_text="accept").get_by_role("button").click()
    expect(views[1].locator(".note-conflict")).to_have_count(0)
    expect(views[1].get_by_text("Verdict: accept")).to_be_visible()


def test_a_worker_killed_between_the_commit_and_its_reply_changes_nothing(
    sync_server, new_profile, writer, paper_id
):
    note_id = write_note(writer, paper_id, "Moss.")
    edit = {"id": note_id, "base_body": "Moss.", "body": "Moss. Typo."}
    with Relay(sync_server.port) as relay:
        profile = new_profile().pair(writer, relay.url)
        relay.withholding = True
        profile.call("mutate", [{"name": "note.edit", "args": edit}])
        wait_until(relay.withheld.is_set, "the server to commit the edit")
        assert profile.call("query", "status")["pending"] == 1
        # If the resent edit were applied again, it would bring the typo back.
        writer.mutate("note.edit", id=note_id, base_body="Moss. Typo.", body="Moss.")

        profile.stop_worker()
        relay.withholding = False
        profile.call("sync")

        assert relay.pushes == 2
        assert profile.call("query", "status")["pending"] == 0
        assert [note["body"] for note in profile.call("query", "notes", {})] == ["Moss."]
    versions = writer.get(f"/notes/{note_id}/history").json()["versions"]
    assert [version["body"] for version in versions] == ["Moss.", "Moss. Typo.", "Moss."]


def test_a_paper_saved_offline_joins_the_one_that_the_server_knows(new_profile, writer, paper_id):
    profile = new_profile(writer)
    profile.context.set_offline(True)
    claim = dict.fromkeys(("title", "abstract", "venue", "year", "pdf_url"))
    claim |= {"authors": [], "links": [], "url": "https://arxiv.org/pdf/2401.90001v2"}
    note = {"id": "offline-note", "space_id": writer.account_id, "body": "Read on the train"}
    profile.call(
        "mutate",
        [
            {"name": "paper.save", "args": {"id": "made-offline", "claim": claim}},
            {"name": "note.create", "args": note | {"paper_id": "made-offline"}},
        ],
    )
    assert profile.call("query", "holding", "made-offline")["notes"] == 1

    profile.context.set_offline(False)
    profile.call("sync")

    holding = profile.call("query", "holding", "made-offline")
    assert (holding["paper"]["id"], holding["notes"]) == (paper_id, 1)
    assert len(writer.get("/notes", paper_id=paper_id).json()["notes"]) == 1
