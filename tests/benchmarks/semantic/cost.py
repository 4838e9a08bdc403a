"""Time and memory at 100,000 papers, with stand-in vectors."""

import json
import random
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil

from postil.core.ids import new_id
from tests.benchmarks import scifact
from tests.benchmarks.bench_search import read_lines
from tests.benchmarks.report import percentile
from tests.benchmarks.semantic.libraries import (
    QUESTIONS,
    reader_once_ready,
    search,
    server_in,
    store_stand_in_vectors,
    write_papers,
)
from tests.benchmarks.semantic.quality import finds_right_paper
from tests.support.semantic import model_processes
from tests.support.waiting import wait_until

_MOST_MEGABYTES = 400


def speed(report, data, folder):
    server, ids = _library(report, data, folder)
    started = time.perf_counter()
    with server:
        report.add("100,000: start to first answer", f"{time.perf_counter() - started:.1f} s")
        postil = reader_once_ready(server)[1]
        report.add("100,000: start to meaning", f"{time.perf_counter() - started:.1f} s")
        p95, right = _take_turns(postil, _searches(data), ids)
    for kind, what, most in (
        ("question", "a question", 4),
        ("related", "related papers", 1),
        ("outside", "related papers for an unknown page", 1),
        ("on", "the word searches with meaning on", None),
    ):
        ratio = p95[kind] / p95["words"]
        report.add(
            f"100,000: p95 of {what}",
            f"{p95[kind]:.1f} ms ({ratio:.2f}x)",
            baseline=f"{p95['words']:.1f} ms",
            **({"target": f"≤ {most}x", "met": ratio <= most} if most else {}),
        )
    report.add(
        "100,000: right paper first with meaning on",
        f"{right[True]:.1%}",
        baseline=f"{right[False]:.1%}",
        target="≥ 99%",
        met=right[True] >= 0.99,
    )


def memory(report, data, folder):
    server, ids = _library(report, data, folder)
    for count in (1, 4):
        without, _ = _machine_memory(server, count, "off", data, ids)
        resting, busy = _machine_memory(server, count, "on", data, ids)
        report.add(
            f"100,000: added memory (PSS), {count} on a machine, with a backlog and without",
            f"{busy - without:.0f} and {resting - without:.0f} MB",
            baseline=f"{without:.0f} MB in all",
            target=f"< {_MOST_MEGABYTES} MB",
            met=busy - without < _MOST_MEGABYTES,
        )


def _searches(data):
    return [q for q in read_lines(data / "queries" / "100k.jsonl") if q["route"] == "search"]


def _library(report, data, folder):
    server = server_in(folder / "100k")
    if not server.data.exists():
        _import(report, data, server)
    with server.database():
        return server, store_stand_in_vectors()


def _import(report, data, server):
    files = ("icml2025.jsonl", "ml_papers.jsonl.xz")
    file = write_papers(
        server, (one for name in files for one in read_lines(data / "corpus" / name))
    )
    with server, ThreadPoolExecutor(1) as beside:
        reader_once_ready(server)
        peak, used = 0, {}

        def sample():
            nonlocal peak
            peak = max(peak, psutil.Process(server.process.pid).memory_info().rss / 1e6)
            for model in model_processes(server):
                with suppress(psutil.NoSuchProcess):
                    used[model.pid] = sum(model.cpu_times()[:2])

        def work():
            server.run("import", file)
            server.wait_for_index(3600)

        sample()
        started, before, done = time.perf_counter(), sum(used.values()), beside.submit(work)
        wait_until(lambda: sample() or done.done(), "the import", 7200, pause=0.5)
        done.result()
        seconds = time.perf_counter() - started
    report.add(
        "100,000: the model's CPU time while they are imported and indexed",
        f"{sum(used.values()) - before:.1f} s",
        baseline=f"{seconds:.0f} s in all",
    )
    report.add(
        "100,000: the server's peak memory meanwhile",
        f"{peak:.0f} MB",
        target=f"< {_MOST_MEGABYTES} MB",
        met=peak < _MOST_MEGABYTES,
    )


def _take_turns(postil, queries, ids):
    """Every kind of request is spread over the whole run, so all meet the same machine."""
    chance, seconds, right = random.Random(0), defaultdict(list), defaultdict(int)
    for number, query in enumerate(queries):
        for meaning in chance.sample([True, False], 2):
            reply, taken = search(postil, query["text"], meaning=meaning)
            seconds["on" if meaning else "words"].append(taken)
            found = finds_right_paper(reply, query)
            right[meaning] += found / len(queries)
            if meaning and not found:
                print("Missed:", json.dumps(query), file=sys.stderr)
        if number % 4 == 0:
            question = QUESTIONS[number // 4 % len(QUESTIONS)]
            seconds["question"].append(search(postil, question, meaning=True)[1])
            reply, taken = postil.call(f"/api/v1/papers/{chance.choice(ids)}/related")
            assert len(reply["papers"]) == 10
            seconds["related"].append(taken)
            outside = {name: reply["papers"][0][name] for name in ("title", "abstract")}
            seconds["outside"].append(postil.call("/api/v1/papers/related", outside)[1])
    return {kind: percentile(taken, 95) * 1000 for kind, taken in seconds.items()}, right


def _machine_memory(first, count, switch, data, ids):
    """Megabytes after the same requests to each server, and then the most during a backlog."""
    servers = [server_in(first.data.parent, POSTIL_MEANING=switch) for _ in range(count)]
    with ExitStack() as running:
        for number, server in enumerate(servers):
            server.log = server.log.with_stem(f"server{number}")
            running.enter_context(server)
        callers, readers = zip(*map(reader_once_ready, servers), strict=True)

        def use(postil):
            for question, paper_id in zip(QUESTIONS, ids, strict=False):
                hits = search(postil, question, meaning=True)[0]["hits"]
                postil.call(f"/api/v1/papers/{paper_id}/related")
                postil.call("/api/v1/papers/related", {"abstract": hits[0]["abstract"] or question})

        with ThreadPoolExecutor(count) as at_once:
            list(at_once.map(use, readers))
        resting = sum(_sizes(servers))
        return resting, _most_during_backlog(servers, callers[-1], data) if switch == "on" else None


def _most_during_backlog(servers, caller, data):
    samples = []
    for paper in scifact.papers(data / "scifact")[:60]:
        claim = {"title": f"{paper['title']} {new_id()}", "abstract": paper["abstract"]}
        caller.mutate("paper.save", id=new_id(), claim=claim)

    def is_done():
        samples.append(_sizes(servers))
        return not caller.get("/meaning").json()["pending"]

    wait_until(is_done, "the vectors", 600, pause=0.2)
    peak = max(samples, key=sum)
    assert len(peak) == len(servers) + 2, "the machine should run one model, and one for a backlog"
    return sum(peak)


def _sizes(servers):
    """Proportional set sizes, which count a shared page once."""
    own = [psutil.Process(server.process.pid) for server in servers]
    models = [model for server in servers for model in model_processes(server)]
    return [process.memory_full_info().pss / 1e6 for process in own + models]
