from postil.core.db import writing
from postil_search import constraints
from tests.support.factories import PaperFactory


def first_hits(found, shelf, queries):
    names = {paper_id: name for name, paper_id in shelf.items()}
    return {q: [names[paper_id] for paper_id in found(q)[:1]] for q in queries}


def test_the_right_paper_comes_first_however_it_is_asked_for(found, shelf):
    expected = {
        "hopgtp layer prunning": "hop",
        "rtacking glaciers": "glaciers",  # a slip in the first letter
        "glaceirs netwroks": "glaciers",
        "trakcimg": "glaciers",  # two slips
        "kowalzcyk": "hop",
        "tracking glac": "glaciers",
        "tracking g": "glaciers",
        "crevss": "glaciers",  # a slip in a half-typed word
        "networks graph glaciers": "glaciers",
        "crevasses satellite sonnets landmarks": "glaciers",  # one wrong word
        "crevasses xylophone": "glaciers",
        "okafor 2022": "sums",
        "okafor 2024": "mup",
        "zoe nguyen": "hop",
        "Zoë Nguyễn": "hop",
        "hop gpt": "hop",
        "muP": "mup",
        "μP": "mup",
        r"$\mu$P": "mup",
        "efficient recipe": "mup",
        "dynamic layer": "hop",
        "Okafor, G., Li, W., Wang, R. (2019). LLMs as judges of poetry. In Proc. X": "judges",
        "judge poetry": "judges",
        "LLM digits": "sums",
        "large language model poetry": "judges",
        "推理加速": "chinese",
        "准确率": "chinese",
        "王贞仪": "chinese",
        "how can a model skip some of its layers to save on training": "hop",
    }
    assert first_hits(found, shelf, expected) == {q: [name] for q, name in expected.items()}


def test_an_acronym_and_its_meaning_find_the_same_papers(found, shelf):
    papers = {shelf["hop"], shelf["judges"], shelf["sums"]}
    assert set(found("LLM")) == set(found("large language model")) == papers


def test_a_compound_s_last_letter_is_a_beginning_only_if_no_paper_has_it_whole(found, shelf, index):
    by_mu = PaperFactory(title="Preferences in Plain Words", authors=["Ni Mu"]).id
    top_p = PaperFactory(abstract="We sample with top-p, and then we stop.").id
    top_down = PaperFactory(title="Top-Down Plans").id
    index()
    assert found("μP") == found(r"$\mu$P") == [shelf["mup"]]
    assert found("top-p")[0] == top_p
    assert found("top-d")[0] == top_down
    assert found("mu pr")[0] == by_mu


def test_a_letter_beside_a_surname_is_an_initial_and_elsewhere_a_word(found, index):
    yara = PaperFactory(authors=["Yara Lindqvist"], abstract="Plain learning.", year=2020).id
    sam = PaperFactory(authors=["Sam Lindqvist"], abstract="We plot x by y.", year=2021).id
    q_learning = PaperFactory(abstract="Q-learning, again.").id
    index()
    assert found("Y. Lindqvist") == found("lindqvist y ") == [yara, sam]
    assert found("s lindqvist") == [sam, yara]
    assert found("y lindqvist 2020")[0] == yara
    assert found("q learning") == [q_learning]


def test_british_and_american_spellings_find_each_other(search, found, index):
    british = PaperFactory(abstract="Optimising a neighbour's labelled colours for four.").id
    american = PaperFactory(abstract="Optimizing a neighbor's labeled colors for all.").id
    index()
    for word in ("optimising", "neighbour", "labelled", "colours"):
        assert found(f"{word} ") == [british, american]
    assert found("optimizing neighbor labeled colors ") == [american, british]
    assert search("neighbour ")["corrected"] is None
    assert found("four ") == found('"neighbour"') == [british]


def test_signs_tell_languages_apart(found, index):
    titles = ["Templates in C++", "Garbage in C\\#", "Pointers in C", "PointNet$^{++}$ Again"]
    plus, sharp, _, again = (PaperFactory(title=title).id for title in titles)
    for _ in ("while queued", "once indexed"):
        assert found("C#") == found("c sharp") == [sharp]
        assert found("C++") == [plus]
        assert found("pointnet") == found("pointnet++") == [again]
        index()


def test_words_are_found_in_scripts_that_attach_them_to_others(search, found, index):
    titles = {
        "ข้าว": "ราคาข้าวในภาคเหนือ",  # rice
        "ข่าว": "การอ่านข่าวของเด็ก",  # news, which differs by a tone mark
        "기계학습": "기계학습을 이용한 날씨 예측",
        "학습지": "습기 많은 계곡과 학습지",
        "مدرسة": "الطريق إلى المدرسة",
        "الكتاب": "قراءة كتاب قديم",
        "推理": "ニューラル推理のしくみ",
    }
    ids = {word: [PaperFactory(title=title).id] for word, title in titles.items()}
    for _ in ("while queued", "once indexed"):
        assert {word: found(word)[:1] for word in titles} == ids
        assert found("ข้าว") == ids["ข้าว"]
        index()
    (hit,) = search("ข้าว")["hits"]
    assert "ข้าว" in [hit["title"][a:b] for a, b in hit["marks"]["title"]]


def test_every_page_of_an_acronym_has_the_papers_that_spell_it_out(search, found, index):
    abstracts = ["A moss growth chart (MGC).", "Two moss growth charts.", "Another MGC."]
    with writing():
        ids = {PaperFactory(abstract=f"{text} {n}").id for text in abstracts for n in range(40)}
    index()
    for q in ("MGC", "moss growth chart"):
        paged = [hit for start in range(0, 130, 26) for hit in found(q, offset=start, limit=26)]
        assert sorted(paged) == sorted(ids)
        reply = search(q, facets=True)
        assert reply["total"] == reply["facets"]["year"][0]["count"] == 120


def test_the_typed_spelling_can_be_insisted_on(search, shelf):
    assert search("glaceirs")["corrected"] == "glaciers"
    assert search("tracking-glaceirs-graph")["as_typed"] == 'tracking "glaceirs" graph'
    assert search(search("glaceirs")["as_typed"])["total"] == 0


def test_a_reply_says_when_nothing_really_fits(search, shelf):
    weak = ("xylophone", "crevasses xylophone", "mxss graph hop digits sonnets", "hob ")
    weak += ("glaceirs xylophone tracking",)
    fine = ("glaciers", "glaceirs", "crevasses satellite sonnets landmarks", "year:1900", "")
    fine += ("glaciers xylophone tracking", "glaceirs trakcing")
    assert [q for q in (*weak, *fine) if search(q)["weak"]] == list(weak)


def test_the_end_of_a_very_long_text_is_searchable(found, index):
    paper = PaperFactory(abstract="so " * 9000 + "wombats")
    index()
    assert found("wombats") == [paper.id]


def test_markup_is_not_searchable(found, shelf):
    assert found("textbf ") == found("mathcal ") == []


def test_a_corrected_query_says_so_and_keeps_the_rest_as_typed(search, shelf):
    assert (
        search("Layer prunning year:2025 hopgtp")["corrected"] == "Layer pruning year:2025 hopgpt"
    )
    assert search("layer pruning")["corrected"] is None
    assert search("tracking glac")["corrected"] is None


def test_a_phrase_must_be_there_word_for_word(found, search, shelf):
    assert found('"layer pruning"') == found("“layer pruning”") == [shelf["hop"]]
    assert found('"graph of landmarks"') == [shelf["glaciers"]]
    assert search('"graph with landmarks"')["total"] == 0
    assert found('"pruning layer"') == found('"layer prunning"') == []


def test_a_phrase_is_told_from_its_like_in_counts_pages_and_exclusions(search, found, index):
    right = {PaperFactory(abstract=f"A map of moss, {n}.", year=2001).id for n in range(3)}
    wrong = {PaperFactory(abstract=f"A map with moss, {n}.", year=2002).id for n in range(70)}
    index()
    right.add(PaperFactory(abstract="A map of moss, still to be indexed.", year=2001).id)

    reply = search('"map of moss"', limit=4, facets="true")

    assert ({hit["id"] for hit in reply["hits"]}, reply["total"]) == (right, 4)
    assert [(year["value"], year["count"]) for year in reply["facets"]["year"]] == [("2001", 4)]
    assert search('"map with moss"')["total"] == len(wrong)
    assert search('"map moss"')["total"] == 0
    assert set(found('moss -"map with moss"')) == right
    assert set(found('-"map of moss"', limit=100)) == wrong


def test_a_phrase_too_common_to_read_through_still_gives_no_wrong_hit(found, index, monkeypatch):
    monkeypatch.setattr(constraints, "MOST_READ", 1)
    right = PaperFactory(abstract="A map of moss.")
    PaperFactory(abstract="A map with moss.")
    index()
    assert found('"map of moss"') == [right.id]


def test_an_exclusion_removes_papers_with_a_word_or_a_phrase(found, shelf):
    assert found("pruning -glacier") == [shelf["hop"]]
    assert found('pruning -"layer pruning"') == [shelf["glaciers"]]
    assert found("layer-pruning")[0] == shelf["hop"]


def test_a_title_match_precedes_an_abstract_match_and_an_exact_title_leads(found, index):
    mention = PaperFactory(abstract="Moss gardens, moss gardens and more moss gardens.")
    longer = PaperFactory(title="On the Watering of Moss Gardens")
    exact = PaperFactory(title="Moss Gardens", year=1990)
    index()
    assert found("moss gardens") == [exact.id, longer.id, mention.id]


def test_a_title_of_small_words_can_be_found(found, index):
    paper = PaperFactory(title="Is This It?")
    index()
    assert found("is this it") == found('"is this it"') == [paper.id]


def test_a_title_that_begins_with_small_words_is_found_among_many_like_it(found, index):
    with writing():
        wanted = PaperFactory(title="On the Lichen in a Cold Desert", year=1990).id
        for number in range(60):
            PaperFactory(title=f"Lichen Colonies {number}", year=2020)
    index()
    typed = ("on the lich", "on the lichen", "On the lichen in a c", "on the lichen in a cold des")
    assert [found(q)[0] for q in typed] == [wanted] * 4


def test_matches_are_marked_in_the_raw_text(search, shelf):
    (hit,) = search("okafor muP chess")["hits"][:1]
    snippet = hit["snippet"]
    assert [hit["title"][a:b] for a, b in hit["marks"]["title"]] == [r"$\mu$P"]
    assert hit["marks"]["authors"] == [[[6, 12]], []]
    assert "chess" in [snippet["text"][a:b] for a, b in snippet["marks"]]


def test_quotes_backslashes_and_filter_syntax_stay_text(api, found, shelf):
    for q in (
        'glaciers"',
        "glaciers \\",
        "glaciers' OR shelves EXISTS",
        "glaciers ) AND (NOT [",
        "year:soon is:maybe glaciers",
        "glaciers %_",
    ):
        assert found(q)[0] == shelf["glaciers"], q
    for q in ('venue:"x\\" OR 1=1"', "author:\\a", 'tag:"', "list:]", "*", '""', "-"):
        assert api.get("/search", q=q).status_code == 200, q


def test_an_overlong_query_is_refused_clearly(api):
    assert api.get("/search", q="word " * 200).status_code == 200
    reply = api.get("/search", q="x" * 1001)
    assert reply.status_code == 422
    assert reply.json["error"]["message"] == "q is longer than 1,000 characters."


def test_a_short_title_is_found_among_many_that_have_its_words(api, found, index):
    wanted = PaperFactory(title="Moss Growth", authors=["Ada Okafor"], year=2001)
    with writing():
        for number in range(30):
            PaperFactory(title=f"Moss Growth on Wall{number}", year=2020)
            PaperFactory(title=f"Growth, Moss and Roof{number}", year=2021)
    index()
    assert found("moss growth ")[0] == wanted.id
    cited = api.post("/lookup", {"text": "A. Okafor. Moss growth. Fen Press, 2001."}).json
    assert cited["match"]["id"] == wanted.id


def test_a_rare_spelling_is_sought_if_no_title_has_the_usual_one(found, index):
    with writing():
        for number in range(12):
            PaperFactory(title=f"Peat Bog Number{number}")
    joined = PaperFactory(title="Peatbog Spiders")
    index()
    assert found("peat bog spiders")[0] == joined.id


def test_a_half_typed_small_word_loses_no_title(found, index):
    wanted = PaperFactory(title="Counting Lichen Patches with Kites")
    PaperFactory(title="Lichen Patches", abstract="Counting them takes wit, and is thirsty work.")
    index()
    assert found("counting lichen patches wit")[0] == wanted.id
