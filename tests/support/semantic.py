"""The real model, and papers on a few topics for it to tell apart."""

import functools

import psutil

from postil.core.settings import DEFAULT_MODEL
from postil_search.semantic.files import NoModelError, locate
from tests.support.provision import skip_or_fail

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


@functools.cache
def _located():
    try:
        return locate(DEFAULT_MODEL)
    except NoModelError as error:
        return error


def model_files():
    """Downloads the model the first time. Without it the test is skipped, or fails in CI."""
    found = _located()
    if isinstance(found, NoModelError):
        skip_or_fail(str(found))
    return found


def model_processes(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if _is_model(child)]


def _is_model(process):
    try:
        return "postil_search.semantic.service" in process.cmdline()
    except psutil.NoSuchProcess:
        return False
