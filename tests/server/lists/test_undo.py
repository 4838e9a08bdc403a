"""What the property test in tests/simulation leaves out: others acting before the undo."""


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
