import pytest

from tests.support.factories import PaperFactory
from tests.support.lab import Device


def statuses(device):
    return {(row["account_id"], row["paper_id"]): row["status"] for row in device.rows("status")}


def mark(person, paper_id, status="read"):
    person.mutate("reading.set", paper_id=paper_id, status=status)


def share(lab, person, shared):
    person.mutate("member.share_status", space_id=lab.id, shares_status=shared)


def test_teammates_follow_a_status_on_a_listed_paper(lab):
    paper_id, device = lab.listed_paper(), Device(lab.owner)

    for status in ("reading", "read"):
        mark(lab.viewer, paper_id, status)
        assert statuses(device) == {(lab.viewer.account_id, paper_id): status}

    mark(lab.viewer, paper_id, None)
    assert statuses(device) == {}


CURTAINS = {
    "taken off the list": (
        lambda lab, paper: lab.editor.delete(f"/lists/{lab.list_id}/entries/{paper}"),
        lambda lab, paper: lab.add(paper),
    ),
    "list in the bin": (
        lambda lab, _: lab.editor.mutate("list.delete", id=lab.list_id),
        lambda lab, _: lab.editor.mutate("list.restore", id=lab.list_id),
    ),
    "kept private": (
        lambda lab, _: share(lab, lab.viewer, False),
        lambda lab, _: share(lab, lab.viewer, True),
    ),
    "member gone": (lambda lab, _: lab.remove(lab.viewer), lambda lab, _: lab.join(lab.viewer)),
}


@pytest.mark.parametrize("curtain", CURTAINS)
def test_a_status_leaves_devices_when_the_team_may_not_see_it_and_then_returns(lab, curtain):
    close, reopen = CURTAINS[curtain]
    paper_id = lab.listed_paper()
    mark(lab.viewer, paper_id, "reading")
    device = Device(lab.owner)

    close(lab, paper_id)
    assert statuses(device) == {}

    device.heard.clear()
    mark(lab.viewer, paper_id, "read")
    device.sync()
    assert device.heard == []

    reopen(lab, paper_id)
    assert statuses(device) == {(lab.viewer.account_id, paper_id): "read"}


def test_not_even_a_rows_id_tells_what_a_private_member_or_an_unlisted_paper_has(lab):
    share(lab, lab.viewer, False)
    later, unlisted = PaperFactory().id, PaperFactory().id
    mark(lab.viewer, later)
    mark(lab.editor, unlisted)
    lab.note(lab.editor, unlisted, "Discussed, but on no list")

    lab.add(later)
    shown = lab.owner.get(f"/lists/{lab.list_id}/entries").json["entries"][0]["statuses"]
    lab.remove(lab.viewer)

    assert shown == {}
    assert [change for change in Device(lab.owner).heard if change["kind"] == "status"] == []


def test_a_status_stays_while_another_list_has_the_paper(lab):
    paper_id = lab.listed_paper()
    lab.add(paper_id, to=lab.new_list("Spring"))
    mark(lab.viewer, paper_id)
    device = Device(lab.owner)

    lab.editor.mutate("list.delete", id=lab.list_id)

    assert statuses(device) == {(lab.viewer.account_id, paper_id): "read"}
