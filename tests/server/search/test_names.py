"""A typed name gives the paper that introduced it, however many later papers use it."""

from postil.core.db import writing
from tests.support.factories import PaperFactory


def follow_ups(name, years, count=45, meaning=""):
    with writing():
        for number in range(count):
            PaperFactory(
                title=f"{name} for Task{number}",
                abstract=f"The popular {meaning} ({name}) is slow. We propose Quick{number}, which "
                f"beats {name}, and {name} with more data.",
                year=years[number % len(years)],
            )


def test_the_paper_that_introduced_a_name_leads_those_that_use_it(found, index):
    PaperFactory(title="Notes on Wells", abstract="A borer once dug this well.", year=2001)
    borer = PaperFactory(
        title="Counting the Rings of Very Old Trees",
        abstract="Felling a tree is a poor way to learn its age. Our model, Borer, needs a photo.",
        year=2018,
    )
    # It never uses the acronym that others gave it.
    hopping = PaperFactory(title="Lazy Ring Hopping", abstract="Skip the thin ones.", year=2016)
    follow_ups("Borer", [2019, 2020, 2021])
    follow_ups("LRH", [2017, 2018, 2019], meaning="lazy ring hopping")
    index()
    assert [found(q)[0] for q in ("borer", "Borer ", "borre ")] == [borer.id] * 3
    assert [found(q)[0] for q in ("lrh", "lazy ring hopping")] == [hopping.id] * 2
    pages = [hit for start in range(0, 60, 20) for hit in found("borer", offset=start)]
    assert len(pages) == len(set(pages)) == 47
    assert borer.id not in found("borer year:2019..") + found("borer -photo")


def test_of_two_papers_with_one_name_the_one_that_caught_on_leads(api, found, index):
    forgotten, known = (
        PaperFactory(title=f"Borer: {title}", abstract="We propose Borer, a tool.", year=year).id
        for title, year in (("Drilling Wells", 2005), ("Counting Rings", 2018))
    )
    follow_ups("Borer", [2019, 2020, 2021])
    index()
    assert found("borer")[:2] == [known, forgotten]
    api.mutate("reading.nickname", paper_id=forgotten, nickname="borer")
    assert found("borer")[:2] == [forgotten, known]


def test_two_words_that_begin_one_title_are_not_taken_for_a_name(found, index):
    begun = PaperFactory(title="Old Trees as Witnesses of Drought", year=2024)
    PaperFactory(title="Counting the Rings of Old Trees", abstract="Old trees rot.", year=2010)
    follow_ups("Sawing Old Trees", [2011, 2012], count=6)
    index()
    assert found("old trees")[0] == begun.id


def test_a_title_with_three_typed_words_precedes_an_older_mention(found, index):
    PaperFactory(title="Notes on Wells", abstract="Here thin oak rings tell of drought.", year=2001)
    follow_ups("Drought", [2002, 2003], count=6, meaning="study of thin oak rings")
    titled = PaperFactory(title="Counting Thin Oak Rings by Hand", year=2024)
    index()
    assert [found(q)[0] for q in ("thin oak rings", "thin oak rigns")] == [titled.id] * 2
