"""Links that make a browser scroll to a quote. The client's text-fragment.ts is the same."""

import re
from collections.abc import Mapping
from urllib.parse import quote as percent_encode

# Each term must lie within one paragraph, so a long quote is named by its two ends.
TERM_WORDS = 4
# The page shows a formula as something other than its TeX.
_BREAK = re.compile(r"\$[^$]*\$|(?<=[.!?:]) ")
_LETTERS = re.compile(r"[A-Za-zÀ-ž0-9]+")


def link_to_quote(url: str, quote: Mapping[str, str] | None) -> str:
    text = quote and _directive(quote.get("prefix", ""), quote["exact"], quote.get("suffix", ""))
    if not text or ":~:" in url:
        return url
    return f"{url}{'' if '#' in url else '#'}:~:text={text}"


def _directive(prefix: str, exact: str, suffix: str) -> str:
    # Browsers match whole words only.
    head, tail = _leading_letters(prefix[::-1])[::-1], _leading_letters(suffix)
    whole = " ".join(f"{head}{exact}{tail}".split())
    runs = [words for run in _BREAK.split(whole) if (words := run.split())]
    if not runs:
        return ""
    if len(runs) > 1 or len(runs[0]) > 2 * TERM_WORDS:
        return f"{_encode(runs[0][:TERM_WORDS])},{_encode(runs[-1][-TERM_WORDS:])}"
    text = _encode(runs[0])
    if len(runs[0]) >= TERM_WORDS or "$" in whole:
        return text
    # So few words may well stand earlier on the page too.
    before, after = prefix.removesuffix(head).split()[-1:], suffix.removeprefix(tail).split()[:1]
    if before and "$" not in before[0]:
        text = f"{_encode(before)}-,{text}"
    return f"{text},-{_encode(after)}" if after and "$" not in after[0] else text


def _leading_letters(text: str) -> str:
    found = _LETTERS.match(text)
    return found[0] if found else ""


def _encode(words: list[str]) -> str:
    return percent_encode(" ".join(words), safe="").replace("-", "%2D")
