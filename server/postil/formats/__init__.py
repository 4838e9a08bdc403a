"""Reads papers and notes from files, in any format that is recognised by its content."""

from postil.formats.reader import ParsedFile, read
from postil.records.problems import FormatError

__all__ = ["FormatError", "ParsedFile", "read"]
