"""Finds the keys that a LaTeX manuscript cites, in it and in the files that it includes.

It reads the source and runs no TeX. Where macros hide a citation, LaTeX's own .aux file has it.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from postil.formats.decoding import open_text
from postil.records.problems import MAX_DEPTH, MEGABYTE, FormatError, UnusableError

MAX_BYTES = 16 * MEGABYTE

# What TeX does not read as commands. An escaped character is matched so as to be passed over.
_NOT_READ = re.compile(
    r"""%[^\n]*(?:\n[ \t]*)?
    | \\begin\s*\{(?P<name>(?:[vV]erbatim|lstlisting|minted|comment|filecontents)\*?)\}
        .*?(?:\\end\s*\{(?P=name)\}|\Z)
    | \\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?P<edge>[^a-zA-Z\s{])[^\n]{0,1000}?(?P=edge)
    | \\(?:url|href|nolinkurl|lstinline)\s*\{[^{}\n]*+\}
    | (?P<escaped>\\[^a-zA-Z])""",
    re.VERBOSE | re.DOTALL,
)
_COMMAND = re.compile(r"\\(?:([a-zA-Z@]+)\*?|.)", re.DOTALL)
_BRACED = r"\{(?:[^{}\\]|\\.|\{(?:[^{}\\]|\\.|\{[^{}]*+\})*+\})*+\}"
# One argument, after any notes in [], () or <>. A blank line ends the search for it.
_GAP = r"[^\S\n]*+(?:\n[^\S\n]*+)?"
_NOTE = "|".join(
    rf"\{start}(?:[^{{}}\{end}]|{_BRACED}){{0,500}}+\{end}" for start, end in ("[]", "()", "<>")
)
_ARGUMENT = re.compile(rf"(?:{_GAP}(?:{_NOTE})){{0,4}}+{_GAP}({_BRACED})", re.DOTALL)
_DEFINED = re.compile(r"\s*\{?\s*\\([a-zA-Z@]+)\s*\}?(?:#\d)*")
_CONDITIONAL = re.compile(r"(?<!\\newif)\\(if(?!f\b|thenelse)[a-zA-Z@]*+(?!\s*\{)|else\b|fi\b)")

# LaTeX's, natbib's, biblatex's, apacite's, csquotes' and those of journals' classes.
_CITES = re.compile(
    r"(?i:[a-z]*cite(?:[tp]|al[tp]|[tp]alias|(?:full|short)?author(?:ny|np)?|year(?:par|np)?|num"
    r"|(?:short)?title|date|url|name|field|list|n|np|a|s|asnoun|poss|online)?)"
    r"|bibentry|(?:text|block|foreigntext|foreignblock)cquote|citation|abx@aux@cite"
)
_NOT_CITES = {
    "DeclareCite", "newcites", "bibcite", "excite", "recite", "nocitemeta", "setcite", "backcite",
}  # fmt: skip
_DEFINES = re.compile(r"(?:new|renew|provide)command|DeclareRobustCommand|[egx]?def")
_INCLUDES = ("input", "include", "subfile", "subfileinclude", "InputIfFileExists", "@input")
_IMPORTS = ("import", "subimport", "inputfrom", "subinputfrom", "includefrom", "subincludefrom")


@dataclass
class Manuscript:
    keys: dict[str, str] = field(default_factory=dict)  # each with where it is first cited
    bibliographies: list[Path] = field(default_factory=list)
    written_out: set[str] = field(default_factory=set)  # the keys of its own \bibitems
    warnings: list[str] = field(default_factory=list)


def read_manuscripts(paths: list[Path]) -> Manuscript:
    """Raises FormatError."""
    reader = _Reader()
    for path in paths:
        reader.read(path, [path.parent])
    return reader.found


def text_of(path: Path) -> str:
    """With Unix line ends. Raises FormatError."""
    try:
        if not path.is_file():
            raise UnusableError("it is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise UnusableError(f"it is over the limit of {MAX_BYTES // MEGABYTE} MB")
        with path.open("rb") as file:
            if not file.read(100).strip(b"\xef\xbb\xbf \t\r\n") and not file.read(1):
                return ""
            file.seek(0)
            return open_text(file).text.read()
    except UnusableError as error:
        raise FormatError(f"{path} cannot be read: {error}.") from None


class _Reader:
    def __init__(self) -> None:
        self.found = Manuscript()
        self._seen: set[Path] = set()
        # The manuscript's own commands that cite, each with the numbers of those arguments.
        self._macros: dict[str, set[int]] = {}

    def read(self, path: Path, folders: list[Path], depth: int = 0) -> None:
        """`folders` are where TeX looks for the files that it names, the main file's last."""
        if path.resolve() in self._seen:
            return
        if depth > MAX_DEPTH:
            raise FormatError(f"{path} is included through more than {MAX_DEPTH} files.")
        self._seen.add(path.resolve())
        source = _Source(text_of(path))
        for name in source.commands():
            where = f"{path}, line {source.line()}"
            if name in _INCLUDES:
                self._include(source.file_name(), folders, where, depth)
            elif name in _IMPORTS:
                folder = folders[0 if name.startswith("sub") else -1] / source.argument().strip()
                self._include(source.file_name(), [folder, folders[-1]], where, depth)
            elif name in ("bibliography", "bibdata", "addbibresource", "addglobalbib"):
                self._name_bibliographies(source.argument(), folders[-1])
            elif name == "bibitem":
                self.found.written_out.add(source.argument().strip())
            elif _DEFINES.fullmatch(name):
                self._define(source)
            else:
                for argument in self._cited_by(name, source):
                    self._cite(argument, where)

    def _cited_by(self, name: str, source: "_Source") -> list[str]:
        """The arguments that hold keys, if the command cites."""
        if name in self._macros:
            numbers = self._macros[name]
            arguments = [source.argument() for _ in range(max(numbers))]
            return [arguments[number - 1] for number in sorted(numbers)]
        if name in _NOT_CITES or not _CITES.fullmatch(name):
            return []
        if name == "abx@aux@cite":  # Since biblatex 3.18, after the number of a section.
            first, second = source.argument(), source.argument()
            return [second or first]
        arguments = [source.argument()]
        skips = "volcite" in name.lower() or name.startswith("foreign")  # a volume or a language
        arguments += [source.argument()] if skips else []
        while name.endswith("cites") and (argument := source.argument()):
            arguments.append(argument)
        return arguments[1::2] if skips else arguments

    def _define(self, source: "_Source") -> None:
        """Notes a command that passes an argument on to one that cites. Its body is then read as
        any other text, for the keys that are written in it."""
        name, optional, body = source.definition()
        inner = _Source(body)
        cited = [one for command in inner.commands() for one in self._cited_by(command, inner)]
        numbers = {int(number) - optional for number in re.findall(r"#([1-9])", ",".join(cited))}
        if numbers - {0}:
            self._macros[name] = numbers - {0}

    def _cite(self, argument: str, where: str) -> None:
        for written in argument.split(","):
            key = unicodedata.normalize("NFC", written.strip())
            if key == "*":
                self.found.warnings.append(rf"{where}: \nocite{{*}} names no key, so it adds none.")
            elif "\\" in key and "#" not in key:
                self.found.warnings.append(f"{where}: the key {key[:100]} is made by a macro.")
            elif key and "#" not in key and key != "biblatex-control":
                self.found.keys.setdefault(key[:1000], where)

    def _include(self, name: str, folders: list[Path], where: str, depth: int) -> None:
        if not name or "#" in name:
            return
        paths = [folder / file for folder in folders for file in (f"{name}.tex", name)]
        if path := next(filter(_is_file, paths), None):
            self.read(path, folders, depth + 1)
        else:
            self.found.warnings.append(f"{where}: {name[:100]} was not found, so it was not read.")

    def _name_bibliographies(self, names: str, folder: Path) -> None:
        for name in filter(None, (name.strip().strip('"') for name in names.split(","))):
            path = folder / (name if name.lower().endswith(".bib") else f"{name}.bib")
            if not re.search(r"[\\#\0]|://", name) and path not in self.found.bibliographies:
                self.found.bibliographies.append(path)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # such as a name that is too long
        return False


class _Source:
    """A file's commands, in order. Reading an argument moves on past it."""

    def __init__(self, text: str) -> None:
        self._text = _NOT_READ.sub(_blank, text)
        self._at = self._counted = 0
        self._line = 1

    def commands(self) -> Iterator[str]:
        while command := _COMMAND.search(self._text, self._at):
            self._at = command.end()
            name = command[1]
            if name == "iffalse" and "\\let" not in self._text[max(self._at - 60, 0) : self._at]:
                self._skip_false_branch()
            elif name == "end" and self.argument() == "document":
                return
            elif name:
                yield name

    def line(self) -> int:
        passed = self._text[self._counted : self._at]
        self._line += passed.count("\n") + passed.count("\v")
        self._counted = self._at
        return self._line

    def argument(self) -> str:
        found = _ARGUMENT.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[1][1:-1].replace("\v", "") if found else ""

    def file_name(self) -> str:
        """TeX's own `\\input` takes it without braces."""
        bare = re.compile(r" +([^\s{}\\]+)").match(self._text, self._at)
        return (self.argument() or (bare[1] if bare else "")).strip().strip('"')

    def definition(self) -> tuple[str, bool, str]:
        """A new command's name, whether its first argument is optional, and its body."""
        name = _DEFINED.match(self._text, self._at)
        body = name and _ARGUMENT.match(self._text, name.end())
        if not (name and body):
            return "", False, ""
        self._at = name.end()
        return name[1], self._text.count("[", name.end(), body.start(1)) > 1, body[1]

    def _skip_false_branch(self) -> None:
        depth = 0
        for found in _CONDITIONAL.finditer(self._text, self._at):
            depth += {"fi": -1, "else": 0}.get(found[1], 1)
            if depth < 0 or (depth == 0 and found[1] == "else"):
                self._at = found.end()
                return
        self._at = len(self._text)


def _blank(found: re.Match[str]) -> str:
    """A vertical tab stands for each line end that TeX does not see, so that lines still count."""
    return found["escaped"] or "\v" * found[0].count("\n") + " " * (found[0][0] != "%")
