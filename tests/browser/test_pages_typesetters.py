"""Quotes carried between TeX source and each real typesetter. The benchmark does it at scale."""

import pytest

from tests.support.typesetters import TYPESETTERS, typeset

FORMULAS = [
    r"$\tilde{\mathcal{O}}(\sqrt{d}/\varepsilon^2)$",
    r"$\sum_{t=1}^{T} \sigma^2_t \leq \frac{\log n}{k}$",
    r"$\underline{\mbox{H}}$",
    r"$50%$",
    r"$\times$",
]
PASSAGES = [["It ", "costs ", f"{formula} ", "at ", "most."] for formula in FORMULAS]
SPANS = [[[2, 2], [1, 3]] for _ in PASSAGES]
LANDINGS = [[{"first": a, "last": b, "partial": False} for a, b in row] for row in SPANS]


@pytest.mark.parametrize("typesetter", [name for name in TYPESETTERS if name != "TeX source"])
def test_a_formula_is_one_unit_there_and_back(chromium, typesetter):
    with chromium.new_page() as source, chromium.new_page() as rendered:
        typeset(source, "TeX source", PASSAGES)
        typeset(rendered, typesetter, PASSAGES)
        for origin, target in ((source, rendered), (rendered, source)):
            quotes = origin.evaluate("(spans) => judge.describe(spans)", SPANS)
            assert target.evaluate("(quotes) => judge.locate(quotes)", quotes) == LANDINGS, quotes
