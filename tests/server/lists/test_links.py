import pytest
from icalendar import Calendar

from postil.core.db import db, writing
from postil.lists.published import VISITS
from postil.models.accounts import Account
from postil.operations.restore import suspend_links


def open_link(lab, kind, by=None):
    """The link's route, without /api/v1."""
    url = (by or lab.owner).put(f"/lists/{lab.list_id}/links/{kind}").json[kind]
    return f"/{'public' if kind == 'public' else 'calendars'}/{url.rpartition('/')[2]}"


def events(reply):
    return Calendar.from_ical(reply.data).walk("VEVENT")


def test_a_public_link_shows_the_papers_in_order_and_nothing_that_members_wrote(lab, anonymous):
    second, first = lab.listed_paper(title="Second"), lab.listed_paper(title="First")
    lab.edit(first, position="Zz", remark="Secret", presenter_id=lab.viewer.account_id)
    lab.note(lab.editor, second, "Secret")

    page = anonymous.get(open_link(lab, "public"))

    assert [paper["title"] for paper in page.json["papers"]] == ["First", "Second"]
    assert page.headers["X-Robots-Tag"] == "noindex"
    for private in ("Secret", "Vera", lab.id, lab.viewer.account_id, lab.editor.account_id):
        assert private not in page.text


def test_a_public_list_comes_in_pages(lab, anonymous):
    for title in "ABC":
        lab.listed_paper(title=title)
    link = open_link(lab, "public")

    pages = [anonymous.get(link, limit=2, offset=offset).json for offset in (0, 2)]

    assert [[paper["title"] for paper in page["papers"]] for page in pages] == [["A", "B"], ["C"]]
    assert [page["total"] for page in pages] == [3, 3]
    assert anonymous.get(link, limit=1001).status_code == 422


def test_a_feed_has_an_event_for_each_dated_entry_and_no_remarks(lab, anonymous):
    talk = lab.listed_paper(title="Lenses")
    nameless = lab.listed_paper(title=None, abstract="We grind glass. " * 20)
    lab.listed_paper(title="Not scheduled")
    lab.edit(talk, date="2026-03-04", presenter_id=lab.viewer.account_id, remark="Secret")
    lab.edit(nameless, date="2026-03-11")

    feed = anonymous.get(open_link(lab, "calendar"))

    first, second = events(feed)
    assert feed.content_type == "text/calendar; charset=utf-8"
    assert (first["summary"], str(first.start)) == ("Lenses (Vera)", "2026-03-04")
    assert second["summary"].startswith("We grind glass.")
    assert "Secret" not in feed.text


def test_a_nameless_paper_in_a_script_without_spaces_is_named_by_its_opening(lab, anonymous):
    lab.edit(lab.listed_paper(title=None, abstract="我们研磨玻璃" * 30), date="2026-03-11")

    (event,) = events(anonymous.get(open_link(lab, "calendar")))

    assert event["summary"].startswith("我们研磨玻璃")
    assert len(event["summary"]) <= 80


def test_a_talk_that_is_put_off_stays_the_same_event(lab, anonymous):
    paper_id, feed = lab.listed_paper(), open_link(lab, "calendar")
    uids = set()

    for day in ("2026-03-04", "2026-03-11"):
        lab.edit(paper_id, date=day)
        uids.add(events(anonymous.get(feed))[0]["uid"])

    assert len(uids) == 1


@pytest.mark.parametrize("kind", ["public", "calendar"])
def test_a_link_is_stable_until_revoked_and_never_comes_back(lab, anonymous, kind):
    first = open_link(lab, kind)
    assert open_link(lab, kind) == first

    assert lab.owner.delete(f"/lists/{lab.list_id}/links/{kind}").json[kind] is None

    assert anonymous.get(open_link(lab, kind)).status_code == 200
    assert anonymous.get(first).status_code == 404


@pytest.mark.parametrize("kind", ["public", "calendar"])
def test_a_link_rests_while_its_list_is_in_the_bin_and_ends_with_a_restore(lab, anonymous, kind):
    link = open_link(lab, kind)

    lab.editor.mutate("list.delete", id=lab.list_id)
    assert anonymous.get(link).status_code == 404
    lab.editor.mutate("list.restore", id=lab.list_id)
    assert anonymous.get(link).status_code == 200
    suspend_links()
    assert anonymous.get(link).status_code == 404


def test_a_feeds_token_does_not_open_the_whole_list(lab, anonymous):
    token = open_link(lab, "calendar").removeprefix("/calendars/").removesuffix(".ics")

    assert anonymous.get(f"/public/{token}").status_code == 404


def test_a_members_feed_ends_with_their_access_and_the_other_links_go_on(lab, anonymous):
    links = [open_link(lab, "calendar", by) for by in (lab.viewer, lab.owner, lab.editor)]
    links.append(open_link(lab, "public"))

    lab.remove(lab.viewer)
    with writing():
        db.session.get(Account, lab.owner.account_id).disabled = True

    assert [anonymous.get(link).status_code for link in links] == [404, 404, 200, 200]


def test_a_teams_public_link_outlives_the_account_that_made_it(lab, anonymous, admin_api):
    links = [open_link(lab, "public"), open_link(lab, "calendar")]

    assert admin_api.delete(f"/admin/accounts/{lab.owner.account_id}").status_code == 204

    assert [anonymous.get(link).status_code for link in links] == [200, 404]
    assert lab.editor.delete(f"/lists/{lab.list_id}/links/public").json["public"] is None


def test_a_flood_of_visits_stops_at_that_link(lab, anonymous):
    page, feed = open_link(lab, "public"), open_link(lab, "calendar")
    VISITS.add(page.rpartition("/")[2], VISITS.most - 1)
    assert [anonymous.get(path).status_code for path in (page, page, feed)] == [200, 429, 200]
