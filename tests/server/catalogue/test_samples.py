from tests.support.lab import Device
from tests.support.papers import catalogue, flocks, write_note


def test_a_dozen_labelled_samples_load_once(admin_api):
    admin_api.post("/samples")
    overview = admin_api.post("/samples").json
    assert (overview["papers"], overview["samples"]) == (12, 12)
    assert admin_api.get("/papers/sample01").json["sample"] is True


def test_removing_the_samples_keeps_real_papers_and_everyones_notes(api, admin_api):
    catalogue(flocks())
    admin_api.post("/samples")
    write_note(api, "sample03")
    device = Device(api)

    overview = admin_api.delete("/samples").json

    assert (overview["papers"], overview["samples"]) == (1, 0)
    assert [row["paper_id"] for row in device.rows("note")] == ["sample03"]
    assert [(row["sample"], row["catalogue"]) for row in device.rows("paper")] == [(True, False)]
    assert admin_api.get("/papers/sample03").status_code == 404
    assert api.get("/papers/sample04").status_code == 404
    assert admin_api.post("/samples").json["samples"] == 12
