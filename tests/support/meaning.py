"""The real model, and papers on a few topics for it to tell apart."""

from postil.meaning.engine import DEFAULT_MODEL
from postil_search.meaning.files import locate

_TEXTS = {
    "exits": (
        "Early Exits for Faster Decoding",
        "A transformer language model can halt after a few of its blocks on easy tokens, which "
        "reduces the latency and the computational cost of text generation.",
    ),
    "depth": (
        "Dropping Transformer Blocks at Test Time",
        "We prune redundant blocks from a large language model, so that generating text needs "
        "less computation and has lower latency.",
    ),
    "drafts": (
        "Speculative Decoding with Tiny Drafters",
        "A small language model drafts tokens that a large transformer verifies in parallel, "
        "which speeds up text generation.",
    ),
    "ice": (
        "Tracking Glaciers from Orbit",
        "Satellite pictures taken years apart show how quickly polar ice sheets flow and retreat.",
    ),
    "shelves": (
        "The Thinning of Antarctic Shelves",
        "Radar measurements from satellites reveal that a warmer ocean erodes floating ice.",
    ),
    "bees": (
        "What the Waggle Dance Says",
        "Honeybees tell their hive mates the direction and distance of flowers rich in nectar.",
    ),
}
PAPERS = {
    name: {
        "title": title,
        "abstract": abstract,
        "authors": [f"Ada {name.title()}worth"],
        "venue": "ICML" if name != "shelves" else "Polar Letters",
        "year": 2025,
    }
    for name, (title, abstract) in _TEXTS.items()
}
# It shares no word with the papers on ice.
THAW = "frozen continents melting because climates change"
SNOW = {
    "title": "Snowfall over Greenland Seen from Space",
    "abstract": "We estimate how much mass the ice sheet gains each winter from satellite radar.",
}


def model_files():
    """Downloads the default model the first time."""
    return locate(DEFAULT_MODEL)
