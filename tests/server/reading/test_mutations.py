from tests.support.factories import PaperFactory


def test_a_saved_paper_keeps_its_tags_when_its_status_changes(api):
    paper = PaperFactory()
    api.mutate("reading.tag", paper_id=paper.id, add_tags=["theory", "later"])
    api.mutate("reading.set", paper_id=paper.id, status="read")
    api.mutate("reading.tag", paper_id=paper.id, remove_tags=["later"])

    assert [(row["status"], row["tags"]) for row in api.rows("reading")] == [("read", ["theory"])]


def test_unsaving_takes_the_paper_off_devices_and_twice_is_harmless(api):
    paper = PaperFactory()
    for status in ("to_read", None, None):
        api.mutate("reading.set", paper_id=paper.id, status=status)

    assert api.rows("reading") == api.rows("paper") == []


def test_a_paper_that_the_account_cannot_see_cannot_be_saved(api):
    secret = PaperFactory(catalogue=False)

    verdict = api.try_mutation("reading.set", paper_id=secret.id, status="read")

    assert verdict["error"]["code"] == "not_found"


def test_a_preference_follows_the_account_until_it_is_forgotten(api):
    api.mutate("preference.set", id="triage:icml", value=[41])
    api.mutate("preference.set", id="triage:icml", value=42)
    assert api.rows("preference") == [{"id": "triage:icml", "value": 42}]

    api.mutate("preference.set", id="triage:icml", value=None)
    assert api.rows("preference") == []


def test_an_oversized_preference_is_refused(api):
    verdict = api.try_mutation("preference.set", id="seen", value="x" * 70_000)

    assert verdict["error"]["message"] == "A preference holds at most 64 kB."
