from concurrent.futures import ThreadPoolExecutor

from postil.sync import pull as pulling
from tests.support.factories import MembershipFactory, NoteFactory, PaperFactory, TeamFactory
from tests.support.queries import queries_in
from tests.support.rewinding import read_tables, write_tables


def cursors_of(page):
    return {space["id"]: space["cursor"] for space in page["spaces"]}


def bodies_in(page):
    return [c["row"]["body"] for c in page["changes"] if c["kind"] == "note" and c["row"]]


def test_pages_bring_every_row_once_and_count_down(api, account):
    paper = PaperFactory()
    written = [NoteFactory(author=account, paper=paper).body for _ in range(7)]
    pages = [api.pull(limit=3)]
    while pages[-1]["remaining"]:
        pages.append(api.pull(cursors_of(pages[-1]), limit=3))

    assert [body for page in pages for body in bodies_in(page)] == written
    remaining = [page["remaining"] for page in pages]
    assert remaining == sorted(set(remaining), reverse=True)


def test_a_row_that_changes_between_two_pages_comes_again(api, account):
    first, _ = NoteFactory.create_batch(2, author=account)
    page = api.pull(limit=3)
    api.mutate("note.edit", id=first.id, body="edited")

    assert "edited" in bodies_in(api.pull(cursors_of(page)))


def test_a_pull_with_nothing_new_costs_four_queries_however_much_there_is(api, account):
    for team in TeamFactory.create_batch(5, owner__account=account):
        NoteFactory(author=account, space_id=team.id)
    page = api.pull()

    assert queries_in(api.pull, cursors_of(page), checkpoint=page["checkpoint"]) == 4


def test_a_page_costs_no_more_queries_for_more_rows(api, account):
    NoteFactory(author=account)
    for_one = queries_in(api.pull)
    NoteFactory.create_batch(10, author=account)

    assert queries_in(api.pull) == for_one


def test_joining_a_team_brings_its_past_and_removal_is_on_record(api, api_for, account):
    team = TeamFactory(owner__account=account)
    NoteFactory(author=account, space_id=team.id, body="from before")
    newcomer = api_for(MembershipFactory(space=team).account)
    joined = newcomer.pull()
    api.mutate("member.remove", space_id=team.id, account_id=newcomer.account_id)
    NoteFactory(author=account, space_id=team.id, body="from after")

    removed = newcomer.pull(cursors_of(joined))

    assert bodies_in(joined) == ["from before"]
    assert (bodies_in(removed), removed["removed"], removed["deleted"]) == ([], [team.id], [])


def test_a_removal_in_the_middle_of_a_pull_lets_no_later_words_through(
    app, api, api_for, account, monkeypatch
):
    team = TeamFactory(owner__account=account)
    note_id = NoteFactory(author=account, space_id=team.id, body="before").id
    leaver = api_for(MembershipFactory(space=team).account)
    team_id, read_page = team.id, pulling._PAGE.rows

    def remove_and_write():
        with app.app_context():
            api.mutate("member.remove", space_id=team_id, account_id=leaver.account_id)
            api.mutate("note.edit", id=note_id, body="after")

    def interrupted(**page):
        if page["space_id"] == team_id:
            with ThreadPoolExecutor() as other:
                other.submit(remove_and_write).result()
        return read_page(**page)

    monkeypatch.setattr(pulling._PAGE, "rows", interrupted)

    assert bodies_in(leaver.pull()) == ["before"]


def test_a_database_copied_back_is_noticed_even_after_others_wrote_past_the_cursor(api, account):
    backup = read_tables()
    NoteFactory(author=account)
    seen = api.pull()
    write_tables(backup)
    assert api.pull(cursors_of(seen))["reset"]

    NoteFactory.create_batch(3, author=account)

    assert api.pull(cursors_of(seen), checkpoint=seen["checkpoint"])["reset"]
    assert not api.pull(checkpoint=api.pull()["checkpoint"])["reset"]
