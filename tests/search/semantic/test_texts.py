from postil_search.semantic.texts import paper_gist


def test_a_gist_puts_the_abstracts_repeated_words_straight_after_the_title():
    abstract = r"The ice melts in \textbf{summer}. Radar shows the Summer thaw: https://example.org"

    assert paper_gist("Thin Ice", abstract) == "Thin Ice summer melts radar shows thaw"
