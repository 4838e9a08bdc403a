"""The real abstracts, cut into segments, and where each segment stands in another version."""

import json
import lzma
import re
from collections import defaultdict
from difflib import SequenceMatcher

FORMULA = r"(?<!\\)\$\$[^$]+\$\$|(?<!\\)\$(?:\\.|[^$\\])+\$"


def words(text):
    """Each keeps the space after it. A formula is never cut."""
    return re.findall(rf"(?:{FORMULA}|\S)+\s*", text)


def words_and_formulas(text):
    return re.findall(rf"(?:{FORMULA}|(?:(?!{FORMULA})\S)+)\s*", text)


def is_formula(segment):
    return bool(re.fullmatch(FORMULA, segment.strip()))


def letters(text):
    return re.sub(r"[\W_]", "", text.lower())


def catalogue(data):
    with (data / "corpus/icml2025.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def founding_pairs(data):
    """Each of the 57 paragraphs, with its PMLR record's abstract."""
    abstracts = {paper["title"]: paper["abstract"] for paper in catalogue(data)}
    for row in json.loads((data / "abstracts/expected.json").read_text("utf-8")):
        paragraphs = (data / "abstracts" / row["file"]).read_text("utf-8").strip().split("\n\n")
        yield paragraphs[row["paragraph"]], abstracts[row["title"]]


def revised_pairs(data):
    """Papers that the large corpus holds twice, with abstracts that differ in their words."""
    versions = defaultdict(dict)
    with lzma.open(data / "corpus/ml_papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        for paper in map(json.loads, lines):
            if paper.get("abstract"):
                versions[letters(paper["title"])][letters(paper["abstract"])] = paper["abstract"]
    return [tuple(found.values())[:2] for found in versions.values() if len(found) > 1]


def _changes(ours, theirs):
    keys = ([letters(word) or word.strip() for word in side] for side in (ours, theirs))
    return SequenceMatcher(None, *keys, autojunk=False).get_opcodes()


def aligned(one, other):
    """Two markups of one text, as two equally long lists of segments."""
    ours, theirs = words(one), words(other)
    pairs = []
    for _, start, end, their_start, their_end in _changes(ours, theirs):
        left, right = ours[start:end], theirs[their_start:their_end]
        if len(left) == len(right):
            pairs += zip(left, right, strict=True)
        else:
            pairs.append(("".join(left), "".join(right)))
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def unchanged_runs(ours, theirs):
    """Maps our words to theirs, wherever at least three in a row are the same."""
    return {
        start + step: their_start + step
        for kind, start, end, their_start, _ in _changes(ours, theirs)
        if kind == "equal" and end - start >= 3
        for step in range(end - start)
    }
