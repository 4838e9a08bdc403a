"""Pages made from the real reference lists. Nothing here uses Postil's reading of an entry."""

import re
from collections import defaultdict
from dataclasses import dataclass
from html import escape

# The file does not mark where one paper's list ends. This is their mean length.
LIST_LENGTH = 36
YEAR = re.compile(r"(?<![\w./:–-])(?:19|20)\d\d[a-z]?(?=[.,)]?(?:\s|$))")
SENTENCES = (
    "This has been studied before {}, though never at scale.",
    "Following {}, we fix the step size.",
    "In Section 3 we compare with Transformers {}. The results are in Table 2.",
    "{} give a lower bound.",
)


@dataclass
class Entry:
    text: str
    title: str | None  # of its paper in the library
    families: list[str]

    @property
    def year(self):
        return (YEAR.findall(self.text) or [""])[-1]

    @property
    def names(self):
        first, *others = self.families
        return f"{first} et al." if len(others) > 1 else " and ".join(self.families)


def reference_lists(rows, authors):
    """`authors` gives the authors of a title in the library."""
    for start in range(0, len(rows), LIST_LENGTH):
        entries = {}
        for row in rows[start : start + LIST_LENGTH]:
            unbroken = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", row["text"])
            text = " ".join(re.sub(r"^\[.{1,12}\]", "", unbroken).split())
            families = [name.split()[-1] for name in authors(row["title"])] if row["title"] else []
            entries.setdefault(row["title"] or text, Entry(text, row["title"], families))
        yield list(entries.values())


def with_year_letters(entries):
    """A list that was numbered lacks the "a" and "b" that an author-year style would add."""
    entries = [Entry(**vars(entry)) for entry in entries]
    twins = defaultdict(list)
    for entry in entries:
        first_author = re.split(r",| and |(?<=[a-z])\. ", entry.text)[0]
        twins[first_author.split()[-1], entry.year].append(entry)
    for (_, year), group in twins.items():
        if year and len(group) > 1:
            for letter, entry in zip("abcdefghij", group, strict=False):
                before, _, after = entry.text.rpartition(year)
                entry.text = before + year[:4] + letter + after
    return entries


def _page(citations, bibliography, random):
    """Gives the page, and for each citation its words and the entries that it means."""
    body = "".join(
        f'<p id="citing-{at}">{random.choice(SENTENCES).format(markup)}</p>'
        for at, (markup, _) in enumerate(citations)
    )
    words = [(re.sub("<.*?>", "", markup), meant) for markup, meant in citations]
    return f"<h1>A paper</h1>{body}<h2>References</h2>{bibliography}", words


def _numbers(entries, random, dash):
    """Each entry alone, and groups such as "3, 7–9"."""
    for at, entry in enumerate(entries):
        yield str(at + 1), [entry]
    for _ in range(len(entries) // 6):
        one, run = sorted(random.sample(range(len(entries) - 2), 2))
        yield f"{one + 1}, {run + 1}{dash}{run + 3}", [entries[one], *entries[run : run + 3]]


def bracketed(entries, random):
    citations = [(f"[{text}]", meant) for text, meant in _numbers(entries, random, "–")]
    items = (f"<p>[{at + 1}] {escape(entry.text)}</p>" for at, entry in enumerate(entries))
    return _page(citations, "".join(items), random)


def raised(entries, random):
    citations = [(f"<sup>{text}</sup>", meant) for text, meant in _numbers(entries, random, "-")]
    items = "".join(f"<li>{escape(entry.text)}</li>" for entry in entries)
    return _page(citations, f"<ol>{items}</ol>", random)


def linked(entries, random):
    link = '<cite>[<a href="#bib.bib{0}">{0}</a>]</cite>'
    citations = [(link.format(at + 1), [entry]) for at, entry in enumerate(entries)]
    items = "".join(
        f'<li class="ltx_bibitem" id="bib.bib{at + 1}"><span class="ltx_tag_bibitem">[{at + 1}]'
        f"</span><span>{escape(entry.text)}</span></li>"
        for at, entry in enumerate(entries)
    )
    return _page(citations, f"<ul>{items}</ul>", random)


def author_year(entries, random):
    """The names are those of the library's record, and the year is the entry's."""
    entries = with_year_letters(entries)
    known = [entry for entry in entries if entry.families and entry.year]
    forms = ("({}, {})", "{} ({})", "[{}, {}]", "({} {})")
    citations = [(random.choice(forms).format(one.names, one.year), [one]) for one in known]
    for _ in range(len(known) // 4):
        group = random.sample(known, 3)
        citations.append((f"({'; '.join(f'{one.names}, {one.year}' for one in group)})", group))
    items = "".join(f"<li>{escape(entry.text)}</li>" for entry in entries)
    return _page(citations, f"<ul>{items}</ul>", random)


STYLES = {
    "Numbers in brackets, selected": bracketed,
    "Raised numbers, selected": raised,
    "arXiv's links, pointed at": linked,
    "Author and year, selected": author_year,
}
