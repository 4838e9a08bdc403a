"""What the model is given to read."""

import re
from collections import Counter

from postil_search.text import STOP_WORDS

# The model reads less than this, but the tokeniser would go through all of it.
_MOST_CHARACTERS = 3000
_MARKUP = re.compile(r"https?://\S+|\\(?:text|math)[a-z]*|\\emph|\\url|[\\$*{}]")
_WORD = re.compile(r"\w{3,}")


def plain(text: str) -> str:
    return _MARKUP.sub("", text[:_MOST_CHARACTERS]).encode(errors="replace").decode()


def paper_text(title: str | None, abstract: str | None) -> str:
    return " ".join(filter(None, [title, abstract])).strip()


def paper_gist(title: str | None, abstract: str | None) -> str:
    """The title, then the abstract's other words, commonest first. It bears being cut short."""
    said = STOP_WORDS.union(_words(title))
    counts = Counter(word for word in _words(abstract) if word not in said)
    return paper_text(title, " ".join(word for word, _ in counts.most_common()))


def _words(text: str | None) -> list[str]:
    return _WORD.findall(plain(text or "").lower())
