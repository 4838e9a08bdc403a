"""What the server makes of real PDFs, through the HTTP API, among 100,000 papers."""

import json
import lzma
import random
import re
import shutil
import string
import sys
import tempfile
from collections import Counter
from functools import cached_property
from itertools import chain
from pathlib import Path

import pypdfium2 as pdfium
from rapidfuzz import fuzz

from postil.core.ids import new_id
from tests.benchmarks.report import Report, arguments, percentile
from tests.benchmarks.search_queries import plain_words
from tests.support.server import Server
from tests.support.waiting import wait_until

_SENTENCE = re.compile(r"(?<=[a-z)\]][.?] )[A-Z][^.?]{40,400}[.?](?= [A-Z])")
PARTS = ("first-pages", "library")

# Model-labelled: the first pages that print another title than their records have.
PRINTED_TITLES = {
    "papers/v286-chunjing25a.pdf": lambda title: title.replace("Sequention", "Sequential"),
    "papers/v291-rohatgi25a.pdf": lambda title: title.removesuffix("(extended abstract)"),
    "papers/v305-luo25a.pdf": lambda title: f"Sim2Val: {title}",
}


def main():
    parser = arguments(__doc__)
    parser.add_argument("--library", type=Path, help="a data folder to copy, without these papers")
    parser.add_argument("--sentences", type=int, default=500, help="of each kind")
    parser.add_argument("--seed", type=int, default=2025, help="for the sentences")
    parser.add_argument(
        "--parts",
        choices=PARTS,
        nargs="+",
        default=PARTS,
        help="first-pages alone needs no other papers, and so is quick",
    )
    options = parser.parse_args()
    report = Report("PDFs on the server")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, own_meilisearch=True, POSTIL_REQUESTS_PER_MINUTE="0")
        if options.library:
            shutil.copytree(options.library, server.data)
        with server:
            if "library" in options.parts and not options.library:
                server.run("import", other_papers(options.data, Path(folder) / "others.jsonl"))
            server.wait_for_index(3600)
            Run(report, options, server).measure()
    report.finish()


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def other_papers(data, target):
    """The corpus has the PDFs' own records too, which would stand in for their first pages."""
    own = {letters(record["title"]) for record in read_lines(data / "pdfs" / "records.jsonl")}
    with (
        (data / "corpus" / "icml2025.jsonl").open("rb") as first,
        lzma.open(data / "corpus" / "ml_papers.jsonl.xz") as rest,
        target.open("wb") as others,
    ):
        for line in chain(first, rest):
            if letters(json.loads(line)["title"]) not in own:
                others.write(line.rstrip() + b"\n")
    return target


def letters(text):
    return "".join(plain_words(text))


def pages_of(path):
    """As a viewer's Copy gives them, with none of Postil's own reading."""
    texts = (page.get_textpage().get_text_range() for page in pdfium.PdfDocument(path))
    return [" ".join(re.sub("[\x02\ufffe]", "", text).split()) for text in texts]


def missed(*what):
    print("Missed:", *what, file=sys.stderr)


class Run:
    def __init__(self, report, options, server):
        self.report, self.options, self.server = report, options, server
        self.folder = options.data / "pdfs"
        self.records = read_lines(self.folder / "records.jsonl")
        self.paths = [self.folder / record["sample"] for record in self.records]
        self.random = random.Random(options.seed)

    @cached_property
    def pages(self):
        return list(map(pages_of, self.paths))

    def measure(self):
        if "first-pages" in self.options.parts:
            self.without_records()
        if "library" in self.options.parts:
            self.with_records()

    def with_records(self):
        self.server.run("import", self.folder / "records.jsonl")
        self.caller = self.server.add_account(new_id())
        self.files = self.upload(self.caller, self.paths)
        self.joining()
        self.server.wait_for_index(600)
        self.references()
        self.sentences()
        self.annotations()

    def upload(self, caller, paths):
        def read():
            files = {file["id"]: file for file in caller.get("/files").json()["files"]}
            return all(files[one]["state"] != "pending" for one in ids) and files

        ids = [caller.call("POST", "/files", data=path.read_bytes()).json()["id"] for path in paths]
        files = wait_until(read, "the files to be read", 600, pause=0.5)
        assert all(file["state"] == "ready" for file in files.values()), files
        return [files[one] for one in ids]

    def count(self, what, found, total, *, least=None, most=None):
        verdict = {}
        if least is not None:
            verdict = {"target": f"≥ {least:.0%}", "met": found >= least * total}
        if most is not None:
            verdict = {"target": f"≤ {most:.1%}" if most else "0", "met": found <= most * total}
        self.report.add(what, f"{found:,} of {total:,} ({found / total:.1%})", **verdict)

    def without_records(self):
        caller, right = self.server.add_account(new_id()), Counter()
        for record, file in zip(self.records, self.upload(caller, self.paths), strict=True):
            paper = caller.get(f"/papers/{file['paper_id']}").json()
            names = [
                {frozenset(plain_words(name)) for name in one["authors"]} for one in (paper, record)
            ]
            abstracts = (letters(one["abstract"]) for one in (paper, record))
            printed = PRINTED_TITLES.get(record["sample"], str)(record["title"])
            right["recorded"] += plain_words(paper["title"]) == plain_words(record["title"])
            results = {
                "title": plain_words(paper["title"]) == plain_words(printed),
                "authors": names[0] == names[1],
                "abstract": fuzz.ratio(*abstracts) >= 90,
            }
            right.update(name for name, is_right in results.items() if is_right)
            right["joined"] += any(one["venue"] for one in (paper, *paper["appearances"]))
            for name in (name for name, is_right in results.items() if not is_right):
                missed(record["sample"], paper[name], "for", record[name])
            caller.delete(f"/files/{file['id']}")
        total = len(self.records)
        self.count("With no record: the printed title", right["title"], total, least=0.95)
        self.count("With no record: the record's title", right["recorded"], total)
        self.count("With no record: the record's authors", right["authors"], total)
        self.count("With no record: 90% of the record's abstract", right["abstract"], total)
        if "library" in self.options.parts:
            self.count("With no record: joined to another paper", right["joined"], total, most=0)

    def joining(self):
        right = wrong = 0
        for record, file in zip(self.records, self.files, strict=True):
            own = self.caller.post("/lookup", {"url": record["url"]}).json()["match"]
            paper = self.caller.get(f"/papers/{file['paper_id']}").json()
            right += paper["id"] == own["id"]
            if paper["id"] != own["id"]:
                wrong += bool(paper["venue"])  # One that was made from a first page has none.
                missed(record["sample"], "became", paper["title"])
        self.count("Joins its record", right, len(self.files), least=0.98)
        self.count("Joins another", wrong, len(self.files), most=0)

    def references(self):
        labelled = read_lines(self.options.data / "queries" / "real-citations.jsonl")
        labels = {letters(row["text"]): row["title"] for row in labelled if row["title"]}
        counts, seconds = Counter(), []
        for file, pages in zip(self.files, self.pages, strict=True):
            reply = self.caller.get(f"/files/{file['id']}/references")
            seconds.append(reply.elapsed.total_seconds())
            links = [one for one in reply.json()["references"] if one["match"]]
            linked = {title for one in links for title in titles_of(one["match"])}
            printed = letters(" ".join(pages))
            for title in {title for text, title in labels.items() if text in printed}:
                counts["cited"] += 1
                counts["linked"] += letters(title) in linked
                if letters(title) not in linked:
                    missed("no link to", title, "in", pages[0][:60])
            for link in links:
                counts["links"] += 1
                if not is_cited_by(link["match"], link["text"]):
                    counts["wrong"] += 1
                    missed(link["text"], "is linked to", link["match"]["title"])
                    continue
                citing = self.caller.get(f"/papers/{link['match']['id']}/citing").json()["citing"]
                is_own = link["match"]["id"] == file["paper_id"]
                counts["back"] += is_own or file["id"] in [one["file_id"] for one in citing]
        self.count("References linked", counts["linked"], counts["cited"], least=0.95)
        self.count("Links that are wrong", counts["wrong"], counts["links"], most=0.005)
        self.count("The cited paper names the citing one", counts["back"], counts["links"])
        self.report.add("Linking one list, median", f"{percentile(seconds, 50):.1f} s")

    def sentences(self):
        """Each is on one page only, as a theorem that is stated again would have two answers."""
        everything = " ".join(letters(text) for pages in self.pages for text in pages)
        found = [
            (sentence, file, number)
            for file, pages in zip(self.files, self.pages, strict=True)
            for number, text in enumerate(pages[1:], 2)
            for sentence in _SENTENCE.findall(re.split(r"\b(?:References|REFERENCES) ", text)[0])
            if len(re.findall(r"\b[a-z]{3,}\b", sentence)) >= 6 and not is_in_a_list(text)
        ]
        self.random.shuffle(found)
        for kind, fits in (("prose", is_prose), ("with maths", lambda text: not is_prose(text))):
            unique = (
                one for one in found if fits(one[0]) and everything.count(letters(one[0])) == 1
            )
            chosen = [one for one, _ in zip(unique, range(self.options.sentences), strict=False)]
            self.search(kind, chosen)
            self.look_up(kind, [one for one in chosen if len(one[0].split()) >= 14][:200])
        others = sorted((self.options.data / "pages" / "pdf").glob("*.pdf"))
        texts = [text for path in others for text in _SENTENCE.findall(" ".join(pages_of(path)))]
        own = {file["paper_id"] for file in self.files}
        wrong = sum(self.paper_named_by(text) in own for text in texts)
        self.count("A passage of an absent PDF names one of these", wrong, len(texts), most=0.005)

    def search(self, kind, sentences):
        right, seconds = 0, []
        for sentence, file, page in sentences:
            typed = self.with_typo(sentence)
            reply = self.caller.get("/files/search", q=typed)
            assert not reply.json()["degraded"]
            seconds.append(reply.elapsed.total_seconds())
            first = [(hit["paper"]["id"], hit["page"]) for hit in reply.json()["hits"][:1]]
            right += first == [(file["paper_id"], page)]
            if first != [(file["paper_id"], page)]:
                missed(ascii(typed), file["paper_id"], page, "->", first)
        self.count(f"A sentence with a typo, {kind}: first", right, len(sentences), least=0.98)
        self.report.add("    p95 of those searches", f"{percentile(seconds, 95) * 1000:.0f} ms")

    def look_up(self, kind, sentences):
        named = [(self.paper_named_by(text), file["paper_id"]) for text, file, _ in sentences]
        right = sum(found == wanted for found, wanted in named)
        wrong = sum(found not in (None, wanted) for found, wanted in named)
        self.count(f"A passage, {kind}: names its paper", right, len(named))
        self.count(f"A passage, {kind}: names another", wrong, len(named), most=0.005)

    def paper_named_by(self, text):
        return (self.caller.post("/lookup", {"text": text}).json()["match"] or {}).get("id")

    def with_typo(self, sentence):
        word = self.random.choice(list(re.finditer(r"\b[a-z]{3,}\b", sentence)))
        place = self.random.randrange(word.start(), word.end() - 1)
        letter = self.random.choice(string.ascii_lowercase.replace(sentence[place], ""))
        start, end = sentence[:place], sentence[place:]
        slips = [end[1:], letter + end, letter + end[1:], end[1] + end[0] + end[2:]]
        return start + self.random.choice([slip for slip in slips if slip != end])

    def annotations(self):
        folder, right, total = self.folder / "annotated", 0, 0
        for name, marks in json.loads((folder / "expected.json").read_text("utf-8")).items():
            (file,) = self.upload(self.caller, [folder / name])
            notes = self.caller.get("/notes", paper_id=file["paper_id"]).json()["notes"]
            found = Counter(map(as_mark, notes))
            wanted = Counter((mark["text"], mark["comment"], mark["page"]) for mark in marks)
            right += (found & wanted).total()
            total += (found | wanted).total()
        self.count("Quotes and comments from other readers", right, total, least=1)


def as_mark(note):
    quote = note["quote"] and note["quote"]["exact"].translate(str.maketrans("“”", '""'))
    return quote, note["body"] or None, note["source"]["page"]


def titles_of(paper):
    return {letters(one["title"]) for one in (paper, *paper["appearances"])} - {""}


def is_cited_by(paper, entry):
    """The entry has one of its titles, or nearly, and its first author's or another's surname."""
    text = letters(entry)
    has_title = any(fuzz.partial_ratio(title, text) >= 95 for title in titles_of(paper))
    return has_title and any(letters(name.split()[-1]) in text for name in paper["authors"])


def is_prose(sentence):
    return bool(re.fullmatch(r"[A-Za-z0-9 ,;:()\[\]'’“”.?%-]+", sentence))


def is_in_a_list(page):
    """Of references, whose titles are no sentences of this paper."""
    return len(re.findall(r", (?:19|20)\d\d[a-z]?\. [A-Z\[]", page)) > 3


if __name__ == "__main__":
    main()
