"""Pages of many papers."""

from tests.support.host_pages import ChromiumTab, fixture_page
from tests.support.waiting import wait_until

pytest_plugins = ["tests.support.host_fixtures"]

LANTERN = "Lantern Descent: Finding Minima in the Dark"
STYLE = "<!doctype html><style>body { font: 15px/1.5 sans-serif; margin: 30px }</style>"
TOPICS = ["moors", "fens", "tarns"]
ABSTRACTS = [
    f"We study walks across {topic}. Our survey of {topic} finds {len(topic)} kinds of path. "
    + f"Each kind of path crosses the {topic} in a way of its own, which we describe in full. " * 3
    for topic in TOPICS
]


def pmlr_index(count):
    def entry(title, slug):
        return f"""<div class="paper"><p class="title">{title}</p>
            <p><span class="authors">Ada Quill, Tomás Wren</span></p>
            <p class="links">[<a href="/v267/{slug}.html">abs</a>]</p></div>"""

    others = (entry(f"Study number {number}", f"study{number}") for number in range(count - 1))
    return "proceedings.mlr.press/v267/", STYLE + "".join(others) + entry(LANTERN, "quill25a")


def arxiv_list():
    entries = (
        f"""<dt><a href="/abs/2502.0000{number}">arXiv:2502.0000{number}</a></dt><dd>
            <div class="list-title">Walking on {topic}</div>
            <div class="list-authors"><a href="/a">Bo Fell</a></div>
            <p class="mathjax" id="{topic}">{abstract}</p></dd>"""
        for number, (topic, abstract) in enumerate(zip(TOPICS, ABSTRACTS, strict=True))
    )
    return "arxiv.org/list/cs.LG/new", f"{STYLE}<dl>{''.join(entries)}</dl>"


def wait_for_marks(tab, *labels):
    others = "+ Save", "Postil"  # The second is the confirmation's frame.
    wait_until(lambda: [one for one in tab.labels() if one not in others] == list(labels), labels)


def save(tab, words):
    tab.command("tab.describe")
    tab.hover(tab.ends("body", words)[0])
    tab.press("+ Save")


def test_any_paper_of_a_list_can_be_saved_and_its_mark_follows_its_status(tab):
    tab.visit(*pmlr_index(5))
    save(tab, "Study number 2")
    tab.wait_for_card("Study number 2", "Undo")
    wait_for_marks(tab, "Saved")
    [paper] = tab.saved()
    assert (paper["title"], paper["identifiers"]) == ("Study number 2", ["pmlr:v267/study2"])

    read = {"name": "reading.set", "args": {"paper_id": paper["id"], "status": "read"}}
    tab.extension.call("mutate", [read])
    wait_for_marks(tab, "✓ Read")
    tab.extension.call("mutate", [read | {"args": {"paper_id": paper["id"], "status": None}}])
    wait_for_marks(tab)


def test_a_paper_noted_on_another_site_is_marked_among_thousands(tab):
    tab.visit("arxiv.org/abs/2502.01234", fixture_page("arxiv-abs"))
    tab.highlight(".abstract", "progress stalls")

    tab.visit(*pmlr_index(3330))
    wait_for_marks(tab, "1 note")
    assert tab.command("tab.describe")["listed"] == 3330
    assert tab.run("() => document.querySelector('.title:has(span)').textContent") == LANTERN


def test_highlights_are_made_and_painted_in_their_own_papers_abstract(tab):
    tab.visit(*arxiv_list())
    tab.highlight("#fens", "Each kind of path")
    wait_for_marks(tab, "1 note")
    [note] = tab.notes()
    report = tab.command("tab.describe")
    assert (report["paper"]["claim"]["title"], report["painted"]) == (
        "Walking on fens",
        [note["id"]],
    )

    tab.visit(*arxiv_list())
    wait_until(tab.painted)
    holders = """() => [...CSS.highlights.get("postil-own-yellow")]
        .map((range) => range.startContainer.parentElement.id)"""
    assert tab.run(holders) == ["fens"]


def test_entries_that_arrive_later_are_marked_too(tab):
    address, html = arxiv_list()
    tab.visit(address, html)
    save(tab, "Walking on tarns")
    wait_for_marks(tab, "Saved")

    tab.visit(address, STYLE + "Loading")
    tab.run("(html) => { document.body.innerHTML = html }", html)
    wait_for_marks(tab, "Saved")


def test_the_keyboards_focus_picks_the_paper_for_the_shortcut(tab):
    tab.visit(*arxiv_list())
    tab.command("tab.describe")
    tab.run("() => document.querySelectorAll('.list-authors a')[2].focus()")
    assert tab.command("tab.describe")["paper"]["claim"]["title"] == "Walking on tarns"


def test_a_page_cannot_forge_a_save(tab):
    tab.visit(*pmlr_index(5))
    tab.command("tab.describe")
    tab.hover(tab.ends("body", "Study number 1")[0])
    tab.run("([x, y]) => document.elementFromPoint(x, y).click()", tab.control("+ Save"))
    save(tab, "Study number 3")
    wait_for_marks(tab, "Saved")
    assert [paper["title"] for paper in tab.saved()] == ["Study number 3"]


def test_a_plain_text_file_of_abstracts_is_a_list_too(tab, tmp_path):
    dump = tmp_path / "abstracts.txt"
    dump.write_text("Papers\n\n" + "\n\n".join(ABSTRACTS).replace("walks", "rambles"))
    if isinstance(tab, ChromiumTab):
        tab.allow("example.org")
        wait_until(
            lambda: tab.extension.evaluate("() => chrome.scripting.getRegisteredContentScripts()")
        )
        tab.visit("example.org/abstracts.txt", dump)
    else:
        tab.visit("example.org/abstracts.txt", dump)
        tab.extension.press_shortcut("d")
        tab.control("lists many papers")
    save(tab, "survey of fens")
    [paper] = wait_until(tab.saved)
    assert paper["abstract"].startswith("We study rambles across fens.")
    tab.control("Saved")

    tab.highlight("pre", "survey of tarns")
    wait_for_marks(tab, "Saved", "1 note")
