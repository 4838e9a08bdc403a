"""The names that a paper puts forward: "Skipper: ..." in its title, or "we call it Skipper".

They are read when a paper is indexed, since capitals and punctuation show where a name ends.
"""

import re
from collections.abc import Iterator, Sequence

from postil_search.tokenizer import search_text

MOST_WORDS_A_NAME = 5
_MOST_NAMES = 12
_MOST_A_CLAUSE = 4
_CLAUSE = 200  # characters

_AFTER_SHORT_TITLE = re.compile(r"[:!?]|\s[-–—]+\s|—|---")
_CUE = re.compile(
    r"""[ (](?=[abcdfimnOoprst])(?:
      (?P<naming>call(?:ed)?|named?|namely|dub(?:bed)?|term(?:ed)?|coin(?:ed)?|denoted?
        |refer(?:red)?\ to)\b
    | (?P<proposing>(?:propos|introduc|describ|releas)(?:es?|ing)|(?:present|develop)(?:s|ing)?)\b
    | (?P<owning>[Oo]ur|proposed|resulting)\b
    | (?:model|method|algorithm|approach|framework|architecture|dataset|benchmark|system)s?(?=,)
    )""",
    re.VERBOSE,
)
_MARKUP = re.compile(r"""\\(?:text\w\w|emph|math\w+|underline|[bi][ft]\b|em\b)|[*${}_"“”`‘\\]|''""")
_SENTENCE_END = re.compile(r"[.;?!](?:\s|$)")
_CAPITALISED = r"[a-z0-9-]{0,12}[A-Z][\w+-]*(?:\.\d+)?"
_NAME = re.compile(
    rf"(?<![\w-]){_CAPITALISED}(?: (?:(?:of|with|to) )?{_CAPITALISED}| \d[\d.]*\b){{0,6}}"
)
_LOWER_CASE_NAME = re.compile(
    r" (?:(?:it|this|our|the|as) (?:(?:method|approach|algorithm|model|technique),? )?){0,2}"
    r"(?!(?:an?|in|to|by|two|three|several) )([a-z][\w-]*(?: [\w-]+){0,3}?)"
    r"(?=$|[,:(—–]| [-(—–]| (?:for|to|that|which|as|and) )"
)
# "We train Skipper, a model that ...". With these verbs, only the last words show that it is new.
_MADE = re.compile(
    r"e (?:train|build|create|design|construct|collect|devise|curate|contribute)"
    rf" ({_NAME.pattern}), (?:an?|the first) "
)
_SETS_OFF = (",", "(", ":", "-", "–", "—")


def proposed_names(titles: Sequence[str], abstracts: Sequence[str]) -> list[str]:
    """Normalised. Some are no names at all, which does no harm, as nobody types those."""
    found = [_AFTER_SHORT_TITLE.split(title, 1)[0] for title in titles]
    for abstract in abstracts:
        found += _MADE.findall(abstract)[:_MOST_A_CLAUSE]
        for cue in _CUE.finditer(abstract):
            if len(found) < _MOST_NAMES:
                found += _after(cue)
    names = (search_text(name).removeprefix("the ") for name in dict.fromkeys(found))
    return list(dict.fromkeys(n for n in names if n and n.count(" ") < MOST_WORDS_A_NAME))


def _after(cue: re.Match[str]) -> Iterator[str]:
    clause = _SENTENCE_END.split(cue.string[cue.end() : cue.end() + _CLAUSE], 1)[0]
    clause = _MARKUP.sub("", clause)
    is_verb = cue.lastgroup in ("naming", "proposing")
    if is_verb and (plain := _LOWER_CASE_NAME.match(clause)) and plain[1].islower():
        yield plain[1]
    if clause.islower():
        return
    end = 0
    for _, name in zip(range(_MOST_A_CLAUSE), _NAME.finditer(clause), strict=False):
        gap = clause[end : name.start()].strip()
        is_set_off = gap.removesuffix(" the").endswith(_SETS_OFF)
        words = gap.count(" ") + bool(gap)
        if end:  # "Sparse Skipping (SpaSk)"
            is_name = is_set_off and (is_verb or words == 1)
        elif is_verb:
            is_name = is_set_off or words <= (4 if cue["naming"] else 2)
        else:
            is_name = words <= (7 if cue["owning"] and is_set_off else 1)
        if is_name:
            yield name[0]
        elif not is_verb:
            return
        end = name.end()
