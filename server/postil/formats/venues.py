"""Gives well-known venues one short name, so that they can be filtered and compared."""

import re
from functools import lru_cache

from postil.formats.values import line_of

FULL_NAMES = {
    "AAAI": "aaai conference on artificial intelligence",
    "ACL": "annual meeting of the association for computational linguistics",
    "AISTATS": "international conference on artificial intelligence and statistics",
    "COLT": "conference on learning theory",
    "CoRL": "conference on robot learning",
    "CVPR": "conference on computer vision and pattern recognition",
    "ECCV": "european conference on computer vision",
    "EMNLP": "conference on empirical methods in natural language processing",
    "ICCV": "international conference on computer vision",
    "ICLR": "international conference on learning representations",
    "ICML": "international conference on machine learning",
    "IJCAI": "international joint conference on artificial intelligence",
    "JMLR": "journal of machine learning research",
    "NAACL": "conference of the north american chapter of the association for computational"
    " linguistics",
    "NeurIPS": "neural information processing systems",
    "TMLR": "transactions on machine learning research",
    "UAI": "uncertainty in artificial intelligence",
}
SHORT_NAMES = {name.lower(): name for name in [*FULL_NAMES, "arXiv"]} | {
    "nips": "NeurIPS",
    "corr": "arXiv",
}
# The words that may surround a name. Any other, such as "workshop", makes it another venue.
FRAME = re.compile(
    r"\d+(?:st|nd|rd|th)?|(?:twen|thir|for)t(?:y|ieth)|first|second|third|[a-z]+th"
    r"|proceedings|proc|of|the|on|in|advances|annual|international|conference|ieee|cvf|computer"
    r"|society|vision|poster|oral|spotlight"
)
DETAILS = re.compile(r"[,:(].*")


def known_venue(word: str) -> str | None:
    return SHORT_NAMES.get(word.lower())


def venue_of(value: object) -> str | None:
    """ "Proceedings of the 42nd International Conference on Machine Learning" is "ICML"."""
    return _shortened(line_of(value)) or None


@lru_cache(maxsize=1024)
def _shortened(venue: str) -> str:
    lowered = venue.lower()
    if lowered.startswith("arxiv"):
        return "arXiv"
    if "workshop" in lowered:
        return venue
    name = " ".join(re.findall(r"[a-z]+|\d+(?:st|nd|rd|th)?", DETAILS.sub("", lowered)))
    for short, full in FULL_NAMES.items():
        name = name.replace(full, short.lower())
    rest = {known_venue(word) for word in name.split() if not FRAME.fullmatch(word)}
    return (rest.pop() if len(rest) == 1 else None) or venue
