"""The server's side of recovery. The simulation drives the same through the real client."""

import pytest

from postil.catalogue import merging
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.lists import mutations as list_mutations
from postil.models.accounts import Account
from postil.records.record import PaperRecord
from postil.teams.service import admit
from tests.support.factories import (
    ListFactory,
    MembershipFactory,
    NoteFactory,
    PaperFactory,
    TeamFactory,
)
from tests.support.papers import catalogue
from tests.support.rewinding import read_tables, write_tables

KINDS = ("member", "list", "entry", "note", "reading", "preference")


class Device:
    """Holds the rows that the account has at the moment when it is made."""

    def __init__(self, api):
        self.api = api
        self.changes = api.pull(limit=1000)["changes"]
        self.rows = {(c["kind"], c["id"]): c["row"] for c in self.changes if c["row"]}

    def send_back(self):
        heads = [change["lineage"][0] for change in self.changes]
        lost = self.api._sync("lost", checkpoints=heads)["lost"]
        changes = [c for c in self.changes if c["kind"] in KINDS and c["lineage"][0] in lost]
        for change in sorted(changes, key=lambda change: KINDS.index(change["kind"])):
            row = change["row"] or {}
            if change["kind"] == "note" and not row and ("note", change["id"]) in self.rows:
                continue
            args = {name: value for name, value in change.items() if name != "version"}
            for kind, row_id in (
                ("paper", row.get("paper_id", change["id"])),
                ("list", row.get("list_id")),
            ):
                if (kind, row_id) in self.rows:
                    args[kind] = self.rows[kind, row_id]
            if change["kind"] == "list":
                entries = (c for c in self.changes if c["id"].startswith(f"{change['id']}:"))
                args["entry_lineages"] = [name for entry in entries for name in entry["lineage"]]
            self.api.mutate("sync.recover", **args)


def texts(api):
    rows = [row for row in api.rows("note") if not row["deleted_at"]]
    return sorted(text["body"] for row in rows for text in (row, *row["conflicts"]))


def write(api, space_id, body, paper_id=None):
    args = {"id": new_id(), "space_id": space_id, "paper_id": paper_id or PaperFactory().id}
    api.mutate("note.create", **args, body=body)
    return args["id"]


@pytest.fixture
def team_id(account):
    return TeamFactory(owner__account=account).id


@pytest.fixture
def member(api_for, team_id):
    return api_for(MembershipFactory(space_id=team_id).account)


@pytest.mark.parametrize("order", [1, -1])
def test_an_authors_devices_agree_whichever_comes_back_first(api, account, order):
    note_id = NoteFactory(author=account, body="A draft. B draft.").id
    backup, devices = read_tables(), []
    for body in ("A typo. B draft.", "A final. B draft."):
        api.mutate("note.edit", id=note_id, body=body)
        devices.append(Device(api))
    write_tables(backup)
    api.mutate("note.edit", id=note_id, body="A draft. B newer.")

    for device in [*devices[::order], *devices]:
        device.send_back()

    assert texts(api) == ["A final. B newer."]


def test_the_list_of_losses_names_a_checkpoint_that_an_older_backup_lacks(api, account):
    write(api, account.id, "in both backups")
    older = read_tables()
    write(api, account.id, "in the newer one")
    held = api.pull()["checkpoint"]

    answer = api._sync("lost", checkpoints=[held])
    write_tables(older)

    assert answer["lost"] == []
    assert api.pull(checkpoint=answer["checkpoint"])["reset"]


def test_with_no_state_in_common_both_texts_are_kept(api, account):
    note_id = NoteFactory(author=account, body="old").id
    backup = read_tables()
    for number in range(33):
        api.mutate("note.edit", id=note_id, body=f"new {number}")
    device = Device(api)
    write_tables(backup)

    device.send_back()

    assert texts(api) == ["new 32", "old"]


def test_deletions_and_unsharings_happen_again(api, account, team_id, member):
    deleted, unshared = (write(api, team_id, body) for body in ("deleted", "unshared"))
    backup = read_tables()
    api.mutate("note.delete", id=deleted)
    api.mutate("note.move", id=unshared, space_id=account.id)
    api.mutate("note.edit", id=unshared, body="unshared, and frank")
    device = Device(api)
    write_tables(backup)
    api.mutate("note.edit", id=unshared, body="Now unshared")

    device.send_back()

    assert (texts(api), texts(member)) == (["Now unshared, and frank"], [])


def test_an_edit_made_after_the_restore_beats_a_lost_deletion(api, account):
    note_id = NoteFactory(author=account).id
    backup = read_tables()
    api.mutate("note.delete", id=note_id)
    device = Device(api)
    write_tables(backup)
    api.mutate("note.edit", id=note_id, body="wanted after all")

    device.send_back()

    assert texts(api) == ["wanted after all"]


def test_a_lost_paper_comes_back_with_its_note_and_status(api, account):
    backup, paper_id = read_tables(), new_id()
    api.mutate("paper.save", id=paper_id, claim={"title": "An Unpublished Manuscript"})
    api.mutate("reading.set", paper_id=paper_id, status="read")
    write(api, account.id, "Referee's note", paper_id)
    device, written = Device(api), api.rows("note")[0]["created_at"]
    write_tables(backup)

    device.send_back()

    (paper,), (note,), (reading,) = (api.rows(kind) for kind in ("paper", "note", "reading"))
    assert paper["title"] == "An Unpublished Manuscript"
    assert (note["paper_id"], note["created_at"]) == (paper["id"], written)
    assert (reading["id"], reading["status"]) == (paper["id"], "read")


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_comes_back_without_removed_entries_and_with_everyones_votes(
    api, team_id, member, order
):
    kept, dropped = (PaperFactory().id for _ in range(2))
    backup, list_id = read_tables(), new_id()
    api.mutate("list.create", id=list_id, space_id=team_id, name="Shortlist")
    api.mutate("entry.add", list_id=list_id, papers=[{"paper_id": kept}, {"paper_id": dropped}])
    entry = {"list_id": list_id, "paper_id": kept}
    member.mutate("entry.edit", **entry, remark="maybe")
    member.mutate("entry.vote", **entry, voted=True)
    stale = Device(member)
    api.mutate("entry.remove", list_id=list_id, paper_ids=[dropped])
    api.mutate("entry.edit", **entry, remark="surely", date="2025-09-01")
    api.mutate("entry.vote", **entry, voted=True)
    fresh = Device(api)
    write_tables(backup)

    for device in [stale, fresh][::order]:
        device.send_back()

    (row,) = api.rows("entry")
    assert (row["paper_id"], row["remark"], row["date"]) == (kept, "surely", "2025-09-01")
    assert set(row["votes"]) == {api.account_id, member.account_id}


def test_remarks_written_together_both_return_after_their_papers_were_merged(api, account):
    ids = [paper.id for paper in catalogue(PaperRecord("Pebbles"), PaperRecord("Tides"))]
    list_id, backup = ListFactory(owner=account).id, read_tables()
    with writing():
        for paper_id, remark in zip(ids, ("first", "second"), strict=True):
            list_mutations.edit_entry.apply(
                account, {"list_id": list_id, "paper_id": paper_id, "remark": remark}
            )
    device = Device(api)
    write_tables(backup)
    merging.merge(*ids, "They are one.")

    device.send_back()

    assert [row["remark"].split() for row in api.rows("entry")] == [["first", "second"]]


@pytest.mark.parametrize("remarked_since", [False, True])
def test_a_lists_deletion_happens_again_unless_it_has_a_new_remark(api, account, remarked_since):
    entry = {"list_id": ListFactory(owner=account).id, "paper_id": PaperFactory().id}
    api.mutate("entry.edit", **entry, remark="Old.")
    backup = read_tables()
    api.mutate("entry.edit", **entry, base_remark="Old.", remark="Rewritten.")
    api.mutate("list.delete", id=entry["list_id"])
    device = Device(api)
    write_tables(backup)
    if remarked_since:
        api.mutate("entry.edit", **entry, base_remark="Old.", remark="Old. New.")

    device.send_back()

    assert [row["deleted_at"] is None for row in api.rows("list")] == [remarked_since]
    assert ("New." in api.rows("entry")[0]["remark"]) == remarked_since


def test_a_member_who_is_a_viewer_again_keeps_their_remark_in_a_list_of_their_own(
    api, account, team_id, member
):
    who = {"space_id": team_id, "account_id": member.account_id}
    list_id, paper_id = ListFactory(owner=account, space_id=team_id).id, PaperFactory().id
    api.mutate("entry.add", list_id=list_id, papers=[{"paper_id": paper_id}])
    api.mutate("member.set_role", **who, role="viewer")
    backup = read_tables()
    api.mutate("member.set_role", **who, role="editor")
    member.mutate("entry.edit", list_id=list_id, paper_id=paper_id, remark="Mine")
    device = Device(member)
    write_tables(backup)

    device.send_back()

    assert sorted(row["remark"] for row in member.rows("entry")) == ["", "Mine"]
    assert [row["remark"] for row in api.rows("entry")] == [""]


def test_a_remark_stays_its_writers_when_another_editor_sends_it_back(
    api, account, team_id, member
):
    entry = {"list_id": ListFactory(owner=account, space_id=team_id).id}
    entry["paper_id"], backup = PaperFactory().id, read_tables()
    member.mutate("entry.edit", **entry, remark="The member's")
    device = Device(api)
    write_tables(backup)

    device.send_back()
    api.mutate("team.delete", id=team_id)

    assert (texts(member), texts(api)) == (["The member's"], [])


def test_a_team_that_the_backup_never_had_returns_to_its_owner_alone(api, account, admin_api):
    paper_id, backup = PaperFactory().id, read_tables()
    team_id = TeamFactory(owner__account=account).id
    MembershipFactory(space_id=team_id, account=db.session.get(Account, admin_api.account_id))
    list_id = ListFactory(owner=account, space_id=team_id, name="Shortlist").id
    admin_api.mutate("entry.add", list_id=list_id, papers=[{"paper_id": paper_id}])
    write(api, team_id, "the owner's", paper_id)
    write(admin_api, team_id, "the member's", paper_id)
    devices = Device(api), Device(admin_api)
    write_tables(backup)

    team = {"space_id": team_id, "kind": "team", "id": team_id, "lineage": []}
    api.mutate("sync.recover", **team, row={"name": "Lab"})
    for device in devices:
        device.send_back()

    assert [(row["space_id"], row["body"]) for row in api.rows("note")] == [
        (team_id, "the owner's")
    ]
    assert [space["kind"] for space in admin_api.pull()["spaces"]] == ["personal"]
    assert texts(admin_api) == ["the member's"]
    for caller in (api, admin_api):
        assert [row["name"] for row in caller.rows("list")] == ["Shortlist"]
        assert [row["paper_id"] for row in caller.rows("entry")] == [paper_id]


def test_a_removed_member_is_removed_again_and_keeps_one_copy_of_their_note(api, team_id, member):
    note_id, backup = write(member, team_id, "first"), read_tables()
    member.mutate("note.edit", id=note_id, body="second")
    stale = Device(member)
    api.mutate("member.remove", space_id=team_id, account_id=member.account_id)
    devices = Device(api), stale, Device(member)
    write_tables(backup)

    for device in devices:
        device.send_back()

    assert member.pull()["removed"] == [team_id]
    assert (texts(member), texts(api)) == (["second"], ["first"])


def test_someone_who_unshared_a_note_and_left_does_both_again(api, team_id, member):
    note_id, backup = write(member, team_id, "regretted"), read_tables()
    member.mutate("note.move", id=note_id, space_id=member.account_id)
    member.mutate("member.remove", space_id=team_id, account_id=member.account_id)
    device, checkpoint = Device(member), member.pull()["checkpoint"]
    write_tables(backup)

    departure = {"space_id": team_id, "kind": "departure", "id": team_id, "row": {}}
    member.mutate("sync.recover", **departure, lineage=[checkpoint])
    device.send_back()

    assert member.pull()["removed"] == [team_id]
    assert (texts(member), texts(api)) == (["regretted"], [])

    # The copy that the repeated departure made is in the bin, and must not swallow the next one.
    with writing():
        admit(team_id, db.session.get(Account, member.account_id), "editor")
    member.mutate("note.move", id=note_id, space_id=team_id)
    member.mutate("member.remove", space_id=team_id, account_id=member.account_id)
    assert texts(member) == ["regretted"]


def test_a_former_member_cannot_use_recovery_to_take_a_note_from_the_team(api, team_id, member):
    note_id = write(member, team_id, "the team's to keep")
    (row,) = member.rows("note")
    api.mutate("member.remove", space_id=team_id, account_id=member.account_id)

    row["lineage"].insert(0, "madeup")
    claim = {"space_id": member.account_id, "kind": "note", "id": note_id, "lineage": ["madeup"]}
    member.mutate("sync.recover", **claim, row=row)

    assert texts(api) == ["the team's to keep"]


def test_recovery_gives_no_right_that_the_sender_lacks(api, team_id, member):
    note_id = write(api, team_id, "the owner's")
    (row,) = api.rows("note")
    promotion = {"role": "owner", "active": True, "shares_status": True}
    forged = row | {"body": "forged", "lineage": ["madeup", *row["lineage"]]}
    for kind, row_id, claimed in (
        ("member", member.account_id, promotion),
        ("member", api.account_id, promotion | {"active": False}),
        ("departure", team_id, {"deleted": True}),
        ("note", note_id, forged),
        ("note", note_id, forged | {"hidden": True}),
        ("note", note_id, forged | {"author_id": member.account_id}),
        ("note", note_id, None),
        ("team", team_id, {"name": "Seized"}),
    )[::-1]:
        where = {"space_id": team_id, "kind": kind, "id": row_id, "lineage": ["madeup"]}
        member.try_mutation("sync.recover", **where, row=claimed)

    assert api.rows("note") == [row]
    owners = [m["id"] for m in api.rows("member") if m["role"] == "owner" and m["active"]]
    assert set(owners) == {api.account_id}
    assert "Seized" not in [space["name"] for space in api.pull()["spaces"]]


@pytest.mark.parametrize("kind", [*KINDS, "team"])
@pytest.mark.parametrize("junk", [None, {}, 7, [{}], "x"])
def test_a_malformed_row_never_meets_a_bug(api, account, kind, junk):
    names = "name body tags status role value list_id paper_id lineage created_at conflicts"
    row = dict.fromkeys(names.split(), junk) | {"author_id": account.id}
    where = {"space_id": account.id, "kind": kind, "id": "a:b", "lineage": []}

    verdict = api.try_mutation("sync.recover", **where, row=row, paper=row, list=row)

    assert verdict["ok"] or verdict["error"]["code"] in ("invalid", "not_found")
