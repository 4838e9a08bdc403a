"""Pages of passages, typeset in Chromium by the real MathJax, KaTeX and Temml.

A passage is a list of segments: words and formulas. Each gets an element of its own, so that
where a quote landed is judged without any of the code under test.
"""

import html
import json
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.data import ROOT
from tests.support.node import page_script

DOLLARS = {"inlineMath": [["$", "$"]], "processEscapes": True}
# Anchoring reads elements, not their layout, which would take most of the time.
HEAD = "<meta charset=utf-8><style>p { display: none }</style>"
RENDERING = "p :is(mjx-container, .MathJax_CHTML, .katex, math)"
NO_MATHML = {"menuOptions": {"settings": {"assistiveMml": False}}}


def _script(path):
    return f'<script src="/node_modules/{path}"></script>'


def _mathjax_2(output):
    # By default it draws previews, and lays the whole page out again after every few formulas.
    at_once = {"fast-preview": {"disabled": True}, "CommonHTML": {"EqnChunk": 100_000}}
    settings = {"tex2jax": DOLLARS, "messageStyle": "none", **at_once}
    return (
        f"<script>MathJax = {json.dumps(settings)}</script>"
        + _script(f"mathjax2/MathJax.js?config={output}"),
        "await new Promise((done) => MathJax.Hub.Register.StartupHook('End', done))",
    )


def _mathjax(path, options=None):
    loader = {"paths": {"fonts": "/node_modules/@mathjax"}}
    settings = {"tex": DOLLARS, "loader": loader, "options": options or {}}
    return f"<script>MathJax = {json.dumps(settings)}</script>" + _script(path), (
        "await MathJax.startup.promise"
    )


def _each_formula(path, render):
    return _script(path), (
        "for (const segment of document.querySelectorAll('span')) {"
        r" const [, tex] = segment.textContent.match(/^\$+(.+?)\$+$/) ?? [];"
        # A page keeps the source of a formula on which its renderer throws.
        f" try {{ if (tex) {render} }} catch {{ segment.textContent = `$${{tex}}$` }} }}"
    )


def _katex(output):
    options = json.dumps({"throwOnError": False, "strict": False, "output": output})
    return _each_formula("katex/dist/katex.min.js", f"katex.render(tex, segment, {options})")


# Speech is computed for every formula, and slowly. It adds attributes that Postil never reads.
NO_SPEECH = {"menuOptions": {"settings": {"enrich": False}}}

# Each is the markup that loads it, and the script that ends when the page is typeset.
TYPESETTERS = {
    "TeX source": ("", ""),
    "MathJax 2": _mathjax_2("TeX-AMS_CHTML"),
    "MathJax 3": _mathjax("mathjax3/es5/tex-chtml.js"),
    "MathJax 3, glyphs only": _mathjax("mathjax3/es5/tex-chtml.js", NO_MATHML),
    "MathJax 3, SVG only": _mathjax("mathjax3/es5/tex-svg.js", NO_MATHML),
    "MathJax 4": _mathjax("mathjax4/tex-chtml.js", NO_SPEECH),
    "MathJax 4, SVG": _mathjax("mathjax4/tex-svg.js", NO_SPEECH),
    "KaTeX": _katex("htmlAndMathml"),
    "KaTeX, HTML only": _katex("html"),
    "MathML without TeX": _each_formula(
        "temml/dist/temml.min.js", "temml.render(tex, segment, {throwOnError: true})"
    ),
}


def _paragraph(segments):
    """Space stays outside the elements, as it belongs to neither neighbour."""
    spans = (
        f"<span>{html.escape(segment.strip())}</span>{segment[len(segment.rstrip()) :]}"
        for segment in segments
    )
    return f"<p>{''.join(spans)}</p>"


def typeset(page, typesetter, passages):
    """Shows the passages. The page then has `judge.describe` and `judge.locate`."""
    scripts, finished = TYPESETTERS[typesetter]
    body = f"<!doctype html>{HEAD}{''.join(map(_paragraph, passages))}{scripts}"

    def serve(route):
        path = urlsplit(route.request.url).path
        if path == "/":
            route.fulfill(body=body, content_type="text/html")
        elif (ROOT / path[1:]).is_file():
            route.fulfill(path=ROOT / path[1:])
        else:
            route.fulfill(status=404)

    page.unroute("**")
    page.route("**", serve)
    page.goto("https://typeset.test/", timeout=300_000)
    page.evaluate(f"async () => {{ {finished} }}")
    untypeset = typesetter != "TeX source" and not page.query_selector(RENDERING)
    assert not untypeset, f"{typesetter} typeset nothing"
    page.evaluate(page_script(Path(__file__).with_name("anchor-judge.js"), "judge"))
