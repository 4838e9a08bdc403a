"""Reads papers and notes from files, in any format that is recognised by its content."""

from postil.formats.problems import FormatError
from postil.formats.reading import Reading, read

__all__ = ["FormatError", "Reading", "read"]
