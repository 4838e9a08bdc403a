"""The commands that a bibliography defines in its @preamble, or takes from astronomers' styles."""

import re
from dataclasses import dataclass, field

# Commands that are defined by doubling each other would otherwise fill the memory.
MOST_ADDED_CHARACTERS = 10_000
DEEPEST = 4

GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand|[egx]?def)\*?\s*\{?\s*"
    rf"\\([a-zA-Z]+)\s*\}}?\s*(?:\[(\d)\]|(?:#(\d))*+)\s*{GROUP}"
)
COMMAND = re.compile(r"\\(?:([a-zA-Z]+)|.)")
ARGUMENT = re.compile(rf"\s*{GROUP}")
# Preambles define stand-ins for these, which lose what they mean.
UNDERSTOOD = {"url", "href", "doi", "enquote", "textsubscript", "textsuperscript"}

# NASA's ADS exports a journal's name as one of these.
JOURNALS = {
    "aap": "Astronomy and Astrophysics",
    "aapr": "Astronomy and Astrophysics Review",
    "aaps": "Astronomy and Astrophysics Supplement Series",
    "actaa": "Acta Astronomica",
    "aj": "The Astronomical Journal",
    "ao": "Applied Optics",
    "apj": "The Astrophysical Journal",
    "apjl": "The Astrophysical Journal Letters",
    "apjs": "The Astrophysical Journal Supplement Series",
    "apss": "Astrophysics and Space Science",
    "araa": "Annual Review of Astronomy and Astrophysics",
    "baas": "Bulletin of the American Astronomical Society",
    "gca": "Geochimica et Cosmochimica Acta",
    "grl": "Geophysical Research Letters",
    "icarus": "Icarus",
    "jcap": "Journal of Cosmology and Astroparticle Physics",
    "jcp": "The Journal of Chemical Physics",
    "jgr": "Journal of Geophysical Research",
    "jqsrt": "Journal of Quantitative Spectroscopy and Radiative Transfer",
    "memsai": "Memorie della Società Astronomica Italiana",
    "mnras": "Monthly Notices of the Royal Astronomical Society",
    "na": "New Astronomy",
    "nar": "New Astronomy Reviews",
    "nat": "Nature",
    "nphysa": "Nuclear Physics A",
    "pasa": "Publications of the Astronomical Society of Australia",
    "pasj": "Publications of the Astronomical Society of Japan",
    "pasp": "Publications of the Astronomical Society of the Pacific",
    "physrep": "Physics Reports",
    "planss": "Planetary and Space Science",
    "pra": "Physical Review A",
    "prb": "Physical Review B",
    "prc": "Physical Review C",
    "prd": "Physical Review D",
    "pre": "Physical Review E",
    "prl": "Physical Review Letters",
    "procspie": "Proceedings of SPIE",
    "psj": "The Planetary Science Journal",
    "rmxaa": "Revista Mexicana de Astronomía y Astrofísica",
    "solphys": "Solar Physics",
    "ssr": "Space Science Reviews",
}


def journal_name(latex: str) -> str:
    name = latex.strip("{} ")
    return JOURNALS.get(name[1:], latex) if name.startswith("\\") else latex


@dataclass
class Macros:
    definitions: dict[str, tuple[int, str]] = field(default_factory=dict)  # arguments, body

    def define(self, preamble: str) -> None:
        for name, count, last, body in DEFINITION.findall(preamble):
            if name not in UNDERSTOOD:
                self.definitions[name] = (int(count or last or 0), body)

    def expand(self, latex: str) -> str:
        """Text that would grow past the limit stays as it is."""
        if not self.definitions or "\\" not in latex:
            return latex
        expanded: str | None = latex
        for _ in range(DEEPEST):
            expanded = expanded and self._once(expanded, len(latex) + MOST_ADDED_CHARACTERS)
        return latex if expanded is None else expanded

    def _once(self, latex: str, longest: int) -> str | None:
        pieces, at, size = [], 0, 0
        for command in COMMAND.finditer(latex):
            if command.start() < at or command[1] not in self.definitions:
                continue
            count, body = self.definitions[command[1]]
            end = command.end()
            for number in range(1, count + 1):
                argument = ARGUMENT.match(latex, end)
                text, end = (argument[1], argument.end()) if argument else ("", end)
                if body.count(f"#{number}") * len(text) > longest:
                    return None
                body = body.replace(f"#{number}", text)
            pieces += [latex[at : command.start()], body]
            size += command.start() - at + len(body)
            at = end
            if size > longest:
                return None
        return "".join(pieces) + latex[at:]
