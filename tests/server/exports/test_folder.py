"""The notes folder, updated through the API as by a command that keeps running."""

import re
from unittest.mock import patch

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.catalogue import merging
from postil.core.errors import PostilError
from postil.exports.folder import files
from postil.exports.folder.page_text import PageText, new_page
from postil.exports.folder.update import STATE_FILE, NotesFolder, open_folder
from postil.records.record import PaperRecord
from tests.support.factories import PaperFactory
from tests.support.folder import Through
from tests.support.lab import Lab
from tests.support.papers import catalogue
from tests.support.pdfs import paper_pdf, upload
from tests.support.web import write_note

END = "<!-- postil:end -->"


class Vault:
    def __init__(self, root, api):
        self.root, self.api, self.folder = root, api, NotesFolder(root)

    def update(self):
        source = Through(self.api)
        report = self.folder.update(source)
        self.asked = source.asked
        return report

    def restart(self):
        self.folder = NotesFolder(self.root)
        return self.update()

    def names(self):
        return sorted(path.stem for path in self.root.rglob("*.md"))

    def text(self, name="Tides"):
        return files.read(self.root / f"{name}.md")

    def properties(self, name="Tides"):
        return yaml.safe_load(self.text(name).split("---")[1])

    def edit(self, old, new, name="Tides"):
        text = self.text(name)
        assert old in text
        files.write(self.root / f"{name}.md", text.replace(old, new, 1))


def save(api, title, **details):
    paper_id = PaperFactory(title=title, **details).id
    api.mutate("reading.set", paper_id=paper_id, status="to_read")
    return paper_id


@pytest.fixture
def tides(api):
    return save(api, "Tides")


@pytest.fixture
def vault(tmp_path, api, tides):
    made = Vault(tmp_path, api)
    made.update()
    return made


def test_only_pages_that_changed_are_asked_for_and_written(vault, api, tides):
    dunes = save(api, "Dunes")
    assert (vault.update().added, vault.asked) == (1, [dunes])
    untouched = (vault.root / "Dunes.md").stat()

    write_note(api, tides, "Twice a day.")
    assert (vault.update().updated, vault.asked) == (1, [tides])
    assert "Twice a day." in vault.text()
    assert (vault.update().unchanged, vault.asked) == (0, [])
    assert vault.restart().unchanged == 2
    now = (vault.root / "Dunes.md").stat()
    assert (now.st_ino, now.st_mtime_ns) == (untouched.st_ino, untouched.st_mtime_ns)


def test_the_persons_text_and_properties_stay_while_postils_follow(vault, api, tides):
    api.mutate("reading.tag", paper_id=tides, add_tags=["sea", "old"])
    vault.update()
    vault.edit("year: 2025\n", "year: 1999\n# my comment\nrating: 5\n")
    vault.edit("tags:\n- sea\n- old\n", "tags:\n  - old\n  - sea\n  - mine\n")
    vault.edit("<!-- postil:begin", "Above.\n\n<!-- postil:begin")
    vault.edit(END, f"{END}\n\nBelow.")

    api.mutate("reading.set", paper_id=tides, status="read")
    api.mutate("reading.tag", paper_id=tides, add_tags=["new"], remove_tags=["old"])
    changes = {"title": "Spring Tides", "issued": {"date-parts": [[2024]]}}
    api.mutate("paper.edit", paper_id=tides, space_id=api.account_id, changes=changes)
    vault.restart()

    found = vault.properties()
    assert (found["title"], found["status"]) == ("Spring Tides", "read")
    assert (found["year"], found["rating"], found["tags"]) == (1999, 5, ["sea", "mine", "new"])
    assert re.search(r"# my comment.*Above\..*# Spring Tides.*Below\.\n$", vault.text(), re.S)


@pytest.mark.parametrize("broken", ["rating: [", "{year: 1}", "seen: 2025-02-30"])
def test_front_matter_that_cannot_be_edited_is_left_as_it_is(vault, api, tides, broken):
    vault.edit(vault.text().split("---")[1], f"\n{broken}\n")
    api.mutate("reading.tag", paper_id=tides, add_tags=["sea"])
    write_note(api, tides, "Twice a day.")
    vault.update()
    assert vault.text().startswith(f"---\n{broken}\n---\n")
    assert "Twice a day." in vault.text()


def test_words_typed_inside_the_block_move_out_of_it(vault, api, tides):
    vault.edit("## Abstract", "My idea.\n\n## Abstract")
    assert vault.restart().unchanged == 1
    for body in ("First", "Second"):
        write_note(api, tides, body)
        vault.update()
    assert vault.text().endswith(f"{END}\n\n## Moved out of Postil's block\n\nMy idea.\n")


def test_a_page_that_windows_saved_keeps_its_form(vault, api, tides):
    path = vault.root / "Tides.md"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"caf\xe9\r\n")
    assert vault.restart().unchanged == 1
    write_note(api, tides, "Twice\na day.")
    api.mutate("reading.set", paper_id=tides, status="read")
    vault.update()

    content = path.read_bytes()
    assert content.startswith(b"\xef\xbb\xbf---\r\n")
    assert content.endswith(END.encode() + b"\r\ncaf\xe9\r\n")
    assert b"Twice\r\na day." in content
    assert b"status: read\r\n" in content
    assert content.count(b"\n") == content.count(b"\r\n")


def test_a_moved_page_is_followed_and_the_persons_own_file_is_left(vault, api, tides):
    (vault.root / "Sea").mkdir()
    (vault.root / "Tides.md").rename(vault.root / "Sea/Ebb.md")
    (vault.root / "dunes.md").write_text("Mine")
    write_note(api, tides, "Twice a day.")
    save(api, "Dunes", authors=["Ada Okafor"])
    save(api, "../Up: a/b")
    vault.update()
    assert vault.names() == ["Dunes (okafor2025dunes)", "Ebb", "Up a b", "dunes"]
    assert "Twice a day." in vault.text("Sea/Ebb")
    assert vault.text("dunes") == "Mine"


def test_a_page_without_its_end_is_named_and_tried_again(vault, api, tides):
    vault.edit(END, "oops")
    before = vault.text()
    write_note(api, tides, "Twice a day.")
    assert "postil:end" in vault.update().skipped[vault.root / "Tides.md"]
    assert vault.text() == before
    vault.edit("oops", END)
    assert vault.update().updated == 1


def test_a_save_during_the_update_is_not_overwritten(vault, api, tides):
    def editor_saves(*_):
        with (vault.root / "Tides.md").open("a") as file:
            file.write("Just typed.")

    write_note(api, tides, "Twice a day.")
    with patch.object(files.os, "fsync", editor_saves):
        assert vault.update().skipped
    vault.update()
    assert re.search(r"Twice a day\..*Just typed\.", vault.text(), re.S)


def test_a_teams_notes_come_and_go_with_access(tmp_path, api_for):
    lab = Lab(api_for)
    tides, dunes, reefs = (lab.listed_paper(title=title) for title in ("Tides", "Dunes", "Reefs"))
    vault = Vault(tmp_path, lab.viewer)
    vault.update()
    assert vault.names() == []
    notes = [lab.note(lab.editor, paper, "Zirconium") for paper in (tides, dunes, reefs)]
    write_note(lab.editor, tides, "Private")
    vault.update()
    assert "Zirconium" in vault.text()
    assert "Private" not in vault.text()

    lab.editor.mutate("note.move", id=notes[2], space_id=lab.editor.account_id)
    lab.owner.mutate("team.rename", id=lab.id, name="Shore lab")
    vault.update()
    assert vault.names() == ["Dunes", "Tides"]
    assert "Edgar in Shore lab" in vault.text()

    vault.edit(END, f"{END}\nMine.")
    lab.remove(lab.viewer)
    vault.update()
    assert vault.names() == ["Tides"]
    assert vault.text().endswith(f"no longer in your Postil library.\n\n{END}\nMine.\n")
    assert "Zirconium" not in vault.text()


def test_a_merged_paper_takes_over_the_page_or_is_pointed_to(tmp_path, api):
    first, second, kept = (one.id for one in catalogue(*map(PaperRecord, ("Ebb", "Flow", "Tides"))))
    for paper_id in (first, second):
        write_note(api, paper_id, f"On {paper_id}")
    vault = Vault(tmp_path, api)
    vault.update()
    for name in ("Ebb", "Flow"):
        vault.edit(END, f"{END}\nMy {name}.", name)

    for paper_id in (first, second):
        merging.merge(kept, paper_id, "a test")
        vault.update()

    assert vault.names() == ["Ebb", "Flow"]
    assert all(
        part in vault.text("Ebb") for part in (kept, f"On {first}", f"On {second}", "My Ebb")
    )
    assert "merged into [[Ebb]]" in vault.text("Flow")
    assert "My Flow." in vault.text("Flow")


def test_a_highlight_links_to_the_reader_once_there_is_a_file(vault, api, tides):
    source = {"type": "pdf", "page": 2}
    note = write_note(api, tides, "", quote={"exact": "the tide"}, source=source)
    vault.update()
    assert f"[PDF, page 2](http://localhost/papers/{tides}?note={note})" in vault.text()
    file = upload(api, paper_pdf(pages=["Here is the tide."]), paper_id=tides)
    vault.update()
    assert f"(http://localhost/read/{file['id']}?page=2&note={note})\n> the tide" in vault.text()


def test_another_account_cannot_empty_the_folder(vault, admin_api):
    vault.api = admin_api
    with pytest.raises(PostilError, match="another account"):
        vault.restart()
    (vault.root / STATE_FILE).write_text("{")
    with pytest.raises(PostilError, match="damaged"):
        vault.restart()
    (vault.root / STATE_FILE).unlink()
    before = vault.text()
    vault.restart()
    assert vault.text() == before


def test_two_commands_cannot_write_to_one_folder(tmp_path):
    with open_folder(tmp_path), pytest.raises(PostilError, match="Another"), open_folder(tmp_path):
        pass


def test_a_page_imports_without_its_markers(vault, read_back):
    [record] = read_back(vault.text())
    assert (record.title, record.notes) == ("Tides", [])
    assert "postil:" not in record.abstract


PIECES = ["\n", "\r", " ", "---", "word", "é", "```", END, "<!-- postil:begin a b -->", "\ufeff"]
BODIES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(max_examples=200)
@given(BODIES, BODIES, st.sampled_from(["\n", "\r\n"]))
def test_no_note_can_leave_its_block(first, second, newline):
    def page(body):
        return f"{new_page('id', {'year': 1}, body)}Mine\n".replace("\n", newline)

    parsed = PageText.parse(page(first))
    assert not parsed.is_block_edited
    assert parsed.updated("id", {"year": 1}, {"year": 1}, second) == page(second)
