"""Gives well-known venues one short name, so that they can be filtered and compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from postil.records.values import line_of


class Venue(NamedTuple):
    cited_as: str
    is_journal: bool = False


VENUES = {
    "AAAI": Venue("AAAI Conference on Artificial Intelligence"),
    "ACL": Venue("Annual Meeting of the Association for Computational Linguistics"),
    "AISTATS": Venue("International Conference on Artificial Intelligence and Statistics"),
    "COLT": Venue("Conference on Learning Theory"),
    "CoRL": Venue("Conference on Robot Learning"),
    "CVPR": Venue("Conference on Computer Vision and Pattern Recognition"),
    "ECCV": Venue("European Conference on Computer Vision"),
    "EMNLP": Venue("Conference on Empirical Methods in Natural Language Processing"),
    "ICCV": Venue("International Conference on Computer Vision"),
    "ICLR": Venue("International Conference on Learning Representations"),
    "ICML": Venue("International Conference on Machine Learning"),
    "IJCAI": Venue("International Joint Conference on Artificial Intelligence"),
    "JMLR": Venue("Journal of Machine Learning Research", is_journal=True),
    "NAACL": Venue(
        "Conference of the North American Chapter of the Association for Computational Linguistics"
    ),
    "NeurIPS": Venue("Advances in Neural Information Processing Systems"),
    "TMLR": Venue("Transactions on Machine Learning Research", is_journal=True),
    "UAI": Venue("Conference on Uncertainty in Artificial Intelligence"),
}
SHORT_NAMES = {name.lower(): name for name in [*VENUES, "arXiv"]} | {
    "nips": "NeurIPS",
    "corr": "arXiv",
}
# The words that may surround a name. Any other, such as "workshop", makes it another venue.
FRAME = re.compile(
    r"\d+(?:st|nd|rd|th)?|(?:twen|thir|for|fif|six)t(?:y|ieth)|first|second|third"
    r"|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen)th"
    r"|proceedings|proc|of|the|on|in|advances|annual|international|conference|ieee|cvf|computer"
    r"|society|vision|poster|oral|spotlight"
)
DETAILS = re.compile(r"[,:(].*")


def known_venue(word: str) -> str | None:
    return SHORT_NAMES.get(word.lower())


def venue_of(value: object) -> str | None:
    """Shortens "Proceedings of the 42nd International Conference on …" to "ICML", say."""
    return _shortened(line_of(value)) or None


@lru_cache(maxsize=1024)  # Without it, JSON Lines take 19% longer to read.
def _shortened(venue: str) -> str:
    lowered = venue.lower()
    if lowered.startswith("arxiv"):
        return "arXiv"
    if "workshop" in lowered:
        return venue
    name = " ".join(re.findall(r"[a-z]+|\d+(?:st|nd|rd|th)?", DETAILS.sub("", lowered)))
    for short, known in VENUES.items():
        name = name.replace(known.cited_as.lower().removeprefix("advances in "), short.lower())
    rest = {known_venue(word) for word in name.split() if not FRAME.fullmatch(word)}
    return (rest.pop() if len(rest) == 1 else None) or venue
