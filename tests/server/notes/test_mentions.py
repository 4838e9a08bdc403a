import json

import pytest

from postil.core.db import db, writing
from postil.models.notes import Note
from postil.notes.mentions import mentioned
from tests.support.data import ROOT

# The client's tests read the same cases.
CASES = json.loads((ROOT / "tests/fixtures/mentions.json").read_text())


@pytest.mark.parametrize(("text", "names"), CASES["texts"])
def test_a_text_mentions_the_longest_name_that_fits(text, names):
    assert mentioned(text, CASES["names"]) == names


def mentions(lab, note_id):
    found = lab.owner.get(f"/notes/{note_id}").json["mentions"]
    return {mention["account_id"]: mention["at"] for mention in found}


def test_a_mention_names_one_account_even_after_it_has_left(lab):
    lab.join(lab.person("Ann"))
    ann_lee = lab.join(lab.person("Ann Lee"))
    lab.remove(ann_lee)

    note_id = lab.note(lab.editor, lab.listed_paper(), "@Ann Lee, see this")

    assert list(mentions(lab, note_id)) == [ann_lee.account_id]


@pytest.mark.parametrize("from_the_release", [False, True])
def test_only_a_mention_that_an_edit_adds_is_new(lab, from_the_release):
    note_id = lab.note(lab.editor, lab.listed_paper(), "Ask @Olga")
    if from_the_release:
        with writing():
            db.session.get(Note, note_id).mentions = None
    between = lab.owner.get(f"/notes/{lab.note(lab.editor, lab.listed_paper(), 'Later')}").json

    lab.editor.mutate("note.edit", id=note_id, body="Ask @Olga and @Vera")

    times = mentions(lab, note_id)
    assert times[lab.owner.account_id] < between["posted_at"] < times[lab.viewer.account_id]


def test_a_private_note_mentions_nobody_until_it_is_shared(lab):
    note_id = lab.note(lab.owner, lab.listed_paper(), "Ask @Vera", space_id=lab.owner.account_id)
    assert mentions(lab, note_id) == {}

    lab.owner.mutate("note.move", id=note_id, space_id=lab.id)

    assert list(mentions(lab, note_id)) == [lab.viewer.account_id]
