"""Two invented papers, written out in each format."""

import json

TITLES = ["Counting Pebbles à la Carte", "Moss Grows on Idle Gradients"]
AUTHORS = [["Zoë Okafor", "Jan van der Meer"], ["Li Wei"]]
ABSTRACTS = [
    "We count the pebbles on a beach, one by one, and find that a naïve tally is off by a tenth."
    " A second pass, made at low tide, removes most of the error; a third adds nothing. The"
    " method needs no labels, and it runs in the time that the tide allows, on any coast.",
    "Gradients that are never applied gather moss. We measure how fast, on three kinds of stone,"
    " and give a bound that is tight for granite. Rolling the stone now and then is enough to"
    " keep it clean, which confirms an old conjecture and suggests a simple schedule.",
]
DOIS = ["10.5555/pebbles.1", "10.5555/moss.2"]
PAPERS = list(zip(TITLES, AUTHORS, ABSTRACTS, DOIS, strict=True))


def _each(write, separator=""):
    return separator.join(write(*paper) for paper in PAPERS)


def _json(write, wrap=lambda records: records):
    return json.dumps(wrap([write(*paper) for paper in PAPERS]), ensure_ascii=False, indent=1)


def _people(authors):
    return [dict(zip(("given", "family"), name.split(" ", 1), strict=True)) for name in authors]


def _table(separator):
    header = separator.join(["Title", "Authors", "Abstract", "DOI"])
    rows = _each(lambda t, a, s, d: separator.join([t, f'"{"; ".join(a)}"', f'"{s}"', d]) + "\n")
    return f"{header}\n{rows}"


def _flat(title, authors, abstract, doi):
    return {"title": title, "authors": authors, "abstract": abstract, "doi": doi}


def _note(title, authors, abstract, doi):
    content = {"title": title, "authors": authors, "abstract": abstract}
    return {"id": f"note{doi[-1]}x", "content": {k: {"value": v} for k, v in content.items()}}


def atom_feed(entries):
    return f'<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


def atom_entry(title, authors, abstract, doi):
    names = "".join(f"<author><name>{name}</name></author>" for name in authors)
    return (
        f"\n<entry><id>http://arxiv.org/abs/2501.0000{doi[-1]}v2</id><title>{title}</title>"
        f"<published>2025-01-02T10:00:00Z</published><summary>{abstract}</summary>{names}</entry>"
    )


def crossref_work(title, authors, abstract, doi):
    jats = f"<jats:title>Abstract</jats:title><jats:p>{abstract}</jats:p>"
    return {"DOI": doi, "title": [title], "author": _people(authors), "abstract": jats}


SAMPLES = {
    "BibTeX": _each(
        lambda t, a, s, d: (
            f"@article{{key{d[-1]},\n title = {{{t}}},\n author = {{{' and '.join(a)}}},\n"
            f" abstract = {{{s}}},\n doi = {{{d}}}\n}}\n"
        )
    ),
    "RIS": _each(
        lambda t, a, s, d: (
            "TY  - JOUR\n"
            + "".join(f"AU  - {name}\n" for name in a)
            + f"TI  - {t}\nAB  - {s}\nDO  - {d}\nER  - \n"
        )
    ),
    "CSV": _table(","),
    "TSV": _table("\t"),
    "JSON Lines": _each(lambda *paper: json.dumps(_flat(*paper), ensure_ascii=False), "\n"),
    "JSON": _json(_flat),
    "CSL-JSON": _json(
        lambda t, a, s, d: {
            "id": d,
            "type": "book",
            "title": t,
            "author": _people(a),
            "abstract": s,
        }
    ),
    "Crossref": _json(crossref_work, lambda works: {"status": "ok", "message": {"items": works}}),
    "OpenReview": _json(_note, lambda notes: {"notes": notes, "count": 2}),
    "Paper Copilot": _json(
        lambda t, a, s, d: {
            "title": t,
            "author": ";".join(a),
            "abstract": s,
            "status": "Poster",
            "track": "main",
        }
    ),
    "conference site": _json(
        lambda t, a, s, d: {
            "name": t,
            "authors": [{"fullname": name} for name in a],
            "abstract": s,
            "eventtype": "Poster",
        },
        lambda rows: {"count": 2, "next": None, "results": rows},
    ),
    "arXiv Atom": atom_feed(_each(atom_entry)),
    "text": _each(lambda t, a, s, d: f"## {t}\n\nAuthors: {', '.join(a)}\n\n{s}\n\n"),
}
