import orjson
from hypothesis import given
from hypothesis import strategies as st

from postil_search import fields
from postil_search.documents import Document, IndexedText

pieces = st.sampled_from([" the ", " moss ", "; ", " | ", "研究", " C# ", '"']) | st.text(
    max_size=6
)
texts = st.lists(st.lists(pieces, max_size=30).map("".join), max_size=3)


def stored_and_read(document):
    stored = orjson.loads(orjson.dumps(fields.to_fields(document, IndexedText.of(document))))
    return fields.from_fields({name: stored[name] for name in fields.DISPLAYED})


@given(texts, texts, texts)
def test_a_document_is_read_back_as_it_was_indexed(titles, authors, bodies):
    document = Document("1", ["lab"], titles, authors, bodies, [("Fen Days", 2020)], authors)
    assert stored_and_read(document) == IndexedText.of(document)


def test_words_past_the_limit_are_read_back_as_breaks():
    words = [f"w{number:05}" for number in range(16_002)]
    read = stored_and_read(Document("1", ["lab"], bodies=[" ".join(words)]))
    assert read.body.text().split() == [*words[:16_000], "|", "|"]
