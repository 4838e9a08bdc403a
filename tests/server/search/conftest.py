import pytest

from tests.support.factories import PaperFactory

SHELF = {
    "hop": {
        "title": "HopGPT: Every Token Takes Its Own Path",
        "authors": ["Zoë Kowalczyk", "Anh Nguyễn"],
        "abstract": "We introduce HopGPT, a **dynamic** layer pruning scheme for large language "
        "models (LLMs). A router decides which layers each token may hop over, and a second stage "
        "recovers the accuracy that was lost, at a fraction of the usual training cost.",
    },
    "mup": {
        "title": r"Width Transfer with $\mu$P",
        "authors": ["Grace Okafor", "Wei Wang"],
        "abstract": r"Under $\mu$P the best learning rate of a narrow network carries over to a "
        r"wide one, with an error of $\mathcal{O}(1/\sqrt{n})$. We confirm this \textbf{efficient} "
        "recipe on weather forecasting, protein folding and chess.",
        "year": 2024,
    },
    "judges": {
        "title": "LLMs as Judges of Poetry",
        "authors": ["Wei Li", "Rosa Wang"],
        "abstract": "Machine critics prefer sonnets that rhyme, and dislike free verse.",
        "venue": "ACL",
        "year": 2023,
    },
    "sums": {
        "title": "Large Language Models Cannot Carry Digits",
        "authors": ["Grace Okafor"],
        "abstract": "Long addition fails whenever a carry ripples across several columns.",
        "venue": "Journal of Sums",
        "year": 2022,
    },
    "glaciers": {
        "title": "Tracking Glaciers with Graph Networks",
        "authors": ["Inge Lehmann"],
        "abstract": "Crevasses make better landmarks than pixels. Pruning the graph of landmarks "
        "keeps the matching quick, even for satellite pictures that were taken years apart.",
    },
    "chinese": {
        "title": "大语言模型的推理加速研究",
        "authors": ["王贞仪"],
        "abstract": "本文跳过部分网络层的方法，在保持准确率的同时降低了推理的计算量。",
    },
}


@pytest.fixture
def shelf(index):
    """A small indexed catalogue. Gives each paper's id by its nickname."""
    ids = {name: PaperFactory(**paper).id for name, paper in SHELF.items()}
    index()
    return ids


@pytest.fixture
def search(api):
    """search(q) gives the reply, which must have come from the index."""

    def ask(q, caller=api, path="/search", **options):
        reply = caller.get(path, q=q, **options)
        assert reply.status_code == 200, reply.text
        assert not reply.json["degraded"]
        return reply.json

    return ask


@pytest.fixture
def found(search):
    """found(q) gives the ids of the hits."""
    return lambda *arguments, **options: [
        hit["id"] for hit in search(*arguments, **options)["hits"]
    ]
