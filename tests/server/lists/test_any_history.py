"""Whatever members do, a device that follows the change log agrees with the database."""

import random

from tests.support.factories import PaperFactory
from tests.support.lab import Device

STEPS = 60


def random_change(chance, lab, lists, papers):
    list_id, paper_id = chance.choice(lists), chance.choice(papers)
    entry = {"list_id": list_id, "paper_id": paper_id}
    placed = {
        "list_id": list_id,
        "papers": [{"paper_id": each} for each in chance.sample(papers, 2)],
    }
    return chance.choice(
        [
            ("entry.add", placed),
            ("entry.add", placed),
            ("entry.transfer", placed | {"to_list_id": chance.choice(lists)}),
            ("entry.remove", {"list_id": list_id, "paper_ids": [paper_id]}),
            ("entry.edit", entry | {"remark": f"Word{chance.randrange(99)}", "base_remark": ""}),
            ("entry.vote", entry | {"voted": chance.random() < 0.7}),
            ("list.delete", {"id": list_id}),
            ("list.restore", {"id": list_id}),
            ("reading.set", {"paper_id": paper_id, "status": chance.choice(["read", None])}),
            ("reading.set", {"paper_id": paper_id, "status": "reading"}),
            ("member.share_status", {"space_id": lab.id, "shares_status": chance.random() < 0.7}),
        ]
    )


def test_a_device_that_follows_along_sees_what_the_server_shows_to_scripts(lab):
    chance = random.Random(0)
    papers = [paper.id for paper in PaperFactory.create_batch(4)]
    lists = [lab.list_id, lab.new_list("Spring"), lab.new_list("Own", lab.editor.account_id)]
    lab.viewer.mutate("member.share_status", space_id=lab.id, shares_status=False)
    device = Device(lab.viewer)

    for _ in range(STEPS):
        person = chance.choice([lab.owner, lab.editor])
        name, arguments = random_change(chance, lab, lists[: 2 + (person is lab.editor)], papers)
        person.mutate(name, **arguments)

        live = [row["id"] for row in device.rows("list") if not row["deleted_at"]]
        shown = {
            (list_id, entry["paper_id"]): entry
            for list_id in live
            for entry in lab.viewer.get(f"/lists/{list_id}/entries").json["entries"]
        }
        assert {key: (entry["remark"], entry["votes"]) for key, entry in shown.items()} == {
            (row["list_id"], row["paper_id"]): (row["remark"], row["votes"])
            for row in device.rows("entry")
            if row["list_id"] in live
        }
        assert {
            (row["account_id"], row["paper_id"], row["status"]) for row in device.rows("status")
        } == {
            (account_id, paper_id, status)
            for (_, paper_id), entry in shown.items()
            for account_id, status in entry["statuses"].items()
        }
