"""Makes text from PDFium fit to store."""

import re
import unicodedata

# PDFium puts one of these in place of a hyphen that ends a line, and leaves the break out.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](?:\r\n)?")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_NO_TEXT = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\uffff]")


def tidy(text: str) -> str:
    text = _LINE_END_HYPHEN.sub("-\n", text).replace("\t", " ")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _NO_TEXT.sub("", text)
