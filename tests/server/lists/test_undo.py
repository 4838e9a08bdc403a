"""What the property test in tests/simulation leaves out: others acting before the undo."""

from postil.core.ids import new_id


def remove(lab, paper_id, by):
    by.mutate("entry.remove", list_id=lab.list_id, paper_ids=[paper_id], undo_id="u1")


def restore(lab, by, *rows):
    by.mutate("entry.restore", list_id=lab.list_id, undo_id="u1", entries=list(rows))


def test_an_undo_keeps_what_a_teammate_wrote_meanwhile(lab):
    paper_id = lab.listed_paper()
    lab.edit(paper_id, remark="First")
    remove(lab, paper_id, lab.owner)
    lab.edit(paper_id, remark="Second", date="2031-05-06")

    restore(lab, lab.owner)

    (entry,) = lab.entries()
    assert (entry["remark"], entry["date"]) == ("Second\n\nFirst", "2031-05-06")


def test_nobody_else_can_undo_a_removal(lab):
    remove(lab, lab.listed_paper(), lab.owner)

    restore(lab, lab.editor)

    assert lab.entries() == []


def test_without_a_record_the_words_come_back_as_the_senders(lab):
    paper_id = lab.listed_paper()
    lab.edit(paper_id, remark="Edgar's")
    (row,) = lab.entries()
    lab.owner.mutate("entry.remove", list_id=lab.list_id, paper_ids=[paper_id])

    restore(lab, lab.owner, row)

    (entry,) = lab.entries()
    me = lab.owner.account_id
    assert (entry["remark"], entry["added_by"], entry["remarked_by"]) == ("Edgar's", me, [me])


def test_an_undo_gives_the_team_its_own_text_of_a_paper_and_not_the_senders(lab):
    claim = {"title": "A Manuscript on Lenses", "abstract": "For the team."}
    paper_id = lab.editor.mutate("paper.save", id=new_id(), claim=claim)["paper_id"]
    lab.editor.mutate("reading.set", paper_id=paper_id, status="read")
    lab.add(paper_id)
    remove(lab, paper_id, lab.editor)
    own = {"paper_id": paper_id, "space_id": lab.editor.account_id}
    lab.editor.mutate("paper.edit", **own, changes={"abstract": "Only mine."})
    assert lab.editor.get(f"/papers/{paper_id}").json["abstract"] == "Only mine."

    restore(lab, lab.editor)

    assert lab.viewer.get(f"/papers/{paper_id}").json["abstract"] == "For the team."
