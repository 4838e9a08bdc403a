import os
import stat
import time

import pytest
from click.testing import CliRunner
from sqlalchemy import Text, cast, select

from postil.cli import postil
from postil.core.db import Model, db
from postil.core.errors import InvalidError, SetupError
from postil.core.settings import Settings
from postil.models.notes import Note
from postil.operations.backup import back_up, backups
from postil.operations.daily_backup import back_up_if_due
from postil.operations.database import open_database
from postil.operations.restore import restore
from tests.support.factories import AccountFactory, ListFactory, NoteFactory, TeamFactory

CHANGED_BY_A_RESTORE = {"tokens", "epochs", "checkpoints"}


@pytest.fixture(autouse=True)
def _own_backup_folder(configure, tmp_path):
    configure(POSTIL_BACKUP_DIR=str(tmp_path / "backups"))


def contents():
    """As text, where JSON's null and SQL's differ."""
    return {
        table.name: sorted(map(repr, db.session.execute(select(*(cast(c, Text) for c in table.c)))))
        for table in Model.metadata.sorted_tables
        if table.name not in CHANGED_BY_A_RESTORE
    }


def bodies():
    return sorted(db.session.scalars(select(Note.body)))


def test_a_restore_brings_back_every_row_as_it_was(account, api):
    NoteFactory(author=account, body="注意 $\\mu$P 🙂", tags=["a'b"], quote=None)
    NoteFactory(author=account, quote={"exact": '"x"', "prefix": "\\", "suffix": ""})
    for key, value in {"number": 5, "nothing": [None], "text": "5"}.items():
        api.mutate("preference.set", id=key, value=value)
    before, backup = contents(), back_up("manual")
    NoteFactory()

    restore(backup)

    assert contents() == before
    NoteFactory()  # Counters go on from the restored rows.


def test_a_restore_withdraws_tokens_and_links_and_begins_a_new_epoch(account, api, api_for):
    team = TeamFactory(owner__account=account)
    reading_list = ListFactory(owner=account, space_id=team.id)
    invitation = api.post(f"/teams/{team.id}/invitations", {"role": "editor"}).json["link"]
    public = api.put(f"/lists/{reading_list.id}/links/public").json["public"]
    epoch = api.pull()["epoch"]

    restore(back_up("manual"))

    anyone = api_for(None)
    assert api.get("/me").status_code == 401
    assert (
        anyone.post("/invitations/preview", {"token": invitation.split("#")[1]}).status_code == 404
    )
    assert anyone.get(f"/public/{public.split('/')[-1]}").status_code == 404
    assert api_for(account).pull()["epoch"] != epoch


def test_suspended_links_work_again_at_their_old_addresses_once_resumed(account, api, api_for):
    team = TeamFactory(owner__account=account)
    links = f"/lists/{ListFactory(owner=account, space_id=team.id).id}/links"
    invitations = f"/teams/{team.id}/invitations"
    invitation = api.post(invitations, {"role": "editor"}).json
    api.put(f"{links}/public")
    made = api.put(f"{links}/calendar").json
    restore(back_up("manual"))
    owner, anyone = api_for(account), api_for(None)

    def answers():
        return [
            anyone.post("/invitations/preview", {"token": invitation["link"].split("#")[1]}),
            anyone.get(f"/public/{made['public'].split('/')[-1]}"),
            anyone.get(f"/calendars/{made['calendar'].split('/')[-1]}"),
        ]

    assert all("suspended" in answer.json["error"]["message"] for answer in answers())
    assert owner.get(invitations).json["invitations"][0]["suspended"]
    assert owner.get(links).json["suspended"] == ["public", "calendar"]

    owner.post(f"{invitations}/{invitation['id']}/resume")
    assert owner.put(f"{links}/public").json["suspended"] == ["calendar"]
    assert [answer.status_code for answer in answers()] == [200, 200, 404]
    owner.put(f"{links}/calendar")
    assert [answer.status_code for answer in answers()] == [200, 200, 200]


def test_a_restore_can_be_undone(app):
    backup = back_up("manual")
    NoteFactory(body="Written after the backup")
    restore(restore(backup))
    assert bodies() == ["Written after the backup"]


@pytest.mark.parametrize(
    "spoil", [lambda whole: b"", lambda whole: b"notes" * 999, lambda whole: whole[:-9000]]
)
def test_a_bad_backup_is_refused_and_changes_nothing(app, spoil):
    NoteFactory(body="Still here")
    backup = back_up("manual")
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(InvalidError, match="is damaged, or is not a Postil backup"):
        restore(backup)
    assert bodies() == ["Still here"]


def test_a_backup_is_private_and_never_overwrites_a_file(app):
    backup = back_up("manual")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with pytest.raises(SetupError, match="exists already"):
        back_up("manual", backup)


def test_a_damaged_database_is_set_aside_for_the_backup(app, tmp_path):
    NoteFactory(body="From the backup")
    backup = back_up("manual")
    (tmp_path / "postil.db").write_bytes(b"overwritten" * 999)
    with open_database(Settings(tmp_path), migrate=False).app_context():
        kept = restore(backup)
        assert bodies() == ["From the backup"]
    assert kept.read_bytes().startswith(b"overwritten")


def test_one_backup_is_made_a_day_and_only_old_daily_ones_are_dropped(app, configure):
    configure(POSTIL_DAILY_BACKUPS="1")
    AccountFactory(admin=True)
    manual, yesterdays = back_up("manual"), back_up("daily")
    back_up_if_due()
    assert backups() == [manual, yesterdays]

    os.utime(yesterdays, (time.time() - 90_000,) * 2)
    back_up_if_due()

    assert len(backups("daily")) == 1
    assert (manual.exists(), yesterdays.exists()) == (True, False)


def run_backup(settings, *arguments):
    line = ["backup", "--data", str(settings.data), *arguments]
    CliRunner().invoke(postil, line, env=settings.variables, catch_exceptions=False)


@pytest.mark.parametrize("folder", [".", "typo"])
def test_a_mistyped_data_folder_gives_no_empty_backup(tmp_path, folder):
    with pytest.raises(SetupError, match="no Postil data"):
        run_backup(Settings(tmp_path / folder))


def test_a_missing_folder_does_not_become_the_backups_name(app, tmp_path):
    with pytest.raises(SetupError, match="does not exist"):
        run_backup(app.extensions["postil.settings"], f"{tmp_path}/archive/")
