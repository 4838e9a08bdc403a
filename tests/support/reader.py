"""Driving the PDF reader, in Chromium through Playwright."""

import base64

from tests.support.waiting import wait_until

# Where some words stand on the screen: their first and last letter, which may be on two lines.
FIND_WORDS = """(words) => {
    const [first, last = first] = words.split("…").map((part) => {
        const spans = [...document.querySelectorAll("[data-item]")];
        const span = spans.find(({ textContent }) => textContent.includes(part));
        if (!span) return null;
        const range = new Range();
        range.setStart(span.firstChild, span.textContent.indexOf(part));
        range.setEnd(span.firstChild, range.startOffset + part.length);
        return range;
    });
    if (!first || !last) return null;
    const { top } = first.getBoundingClientRect();
    const pages = document.querySelector(".reader-pages");
    const before = pages.scrollTop;
    if (top < 60 || top > pages.clientHeight - 60) pages.scrollTop += top - 200;
    // A scroll may have the text drawn anew, so it is measured in a later frame.
    if (pages.scrollTop !== before) return null;
    const [from, to] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
    const middle = (box) => box.top + box.height / 2;
    return [[from.left + 1, middle(from)], [to.right - 1, middle(to)]];
}"""
# The words under a note's rectangles, by the middle of each letter.
PAINTED_WORDS = """(selector) => {
    const boxes = [...document.querySelectorAll(selector)].map((el) => el.getBoundingClientRect());
    const isPainted = (letter) => {
        const [x, y] = [letter.x + letter.width / 2, letter.y + letter.height / 2];
        return boxes.some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom);
    };
    const range = new Range();
    return [...document.querySelectorAll("[data-item]")].map(({ firstChild }) =>
        [...firstChild.data].filter((_, at) => {
            range.setStart(firstChild, at);
            range.setEnd(firstChild, at + 1);
            return isPainted(range.getBoundingClientRect());
        }).join("")).filter(Boolean).join("|");
}"""


def ends_of(page, words):
    """`words` may be "first words…last words"."""
    return page.wait_for_function(FIND_WORDS, arg=words).json_value()


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def select(page, words):
    drag(page, *ends_of(page, words))
    page.get_by_role("toolbar", name="Selected words").wait_for()


def wait_until_painted(page, selector, words):
    """Lines are parted by "|"."""
    wait_until(lambda: page.evaluate(PAINTED_WORDS, selector) == words, f"{words} to be painted")


def drop(page, files):
    """`files` maps names to contents."""
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, content] of files) {
                const bytes = Uint8Array.from(atob(content), (one) => one.charCodeAt(0));
                dataTransfer.items.add(new File([bytes], name, { type: "application/pdf" }));
            }
            const options = { dataTransfer, bubbles: true, cancelable: true };
            document.querySelector("main").dispatchEvent(new DragEvent("drop", options));
        }""",
        [[name, base64.b64encode(content).decode()] for name, content in files.items()],
    )


def add_pdf(caller, content, name="paper.pdf", **query):
    """For a caller of a running server. Returns the file once it has been read."""
    reply = caller.call("POST", "/files", query={"name": name, **query}, data=content)
    assert reply.status_code == 201, reply.text

    def read():
        file = caller.get(f"/files/{reply.json()['id']}").json()
        assert file["state"] != "failed", file["error"]
        return file["state"] == "ready" and file

    return wait_until(read, f"{name} to be read", 300)
