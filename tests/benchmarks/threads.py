"""Single calls on two threads beside one. It needs a free-threaded Python, and no peers."""

import argparse
import platform
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from lookup import ENGINE, camel, dice, poker
from tests.benchmarks import page, timing

INPUTS, LAPS = 10_000, 50


def seven_ids(rng):
    return rng.sample(range(52), 7)


WORK = {
    "`poker.evaluate`, seven ids": (poker.evaluate, seven_ids),
    "`poker.evaluate`, seven texts": (poker.evaluate, lambda rng: poker.card_names(seven_ids(rng))),
    "`poker.describe`": (poker.describe, seven_ids),
    "`dice.evaluate`": (dice.evaluate, lambda rng: rng.choices(range(1, 7), k=3)),
    "`camel.evaluate`": (camel.evaluate, lambda rng: "".join(rng.choices("23456789TJQKA", k=5))),
}


def on_threads(count, function, draw):
    """A job that gives the seconds for one call. Each thread draws its own inputs, untimed."""

    def work(barrier):
        rng, call = random.Random(), function
        inputs = [draw(rng) for _ in range(INPUTS)]
        barrier.wait()
        start = time.perf_counter()
        for _ in range(LAPS):
            for each in inputs:
                call(each)
        return start, time.perf_counter()

    def job():
        with ThreadPoolExecutor(count) as pool:
            starts, ends = zip(*pool.map(work, [threading.Barrier(count)] * count), strict=True)
        return (max(ends) - min(starts)) / (count * INPUTS * LAPS)

    return job


def table(seconds):
    yield f"Python {platform.python_version()}, free-threaded.\n"
    yield "| Work | Two threads | One thread | Ratio |\n|---|--:|--:|--:|"
    for name, work in WORK.items():
        race = timing.Race(name, "", on_threads(2, *work), on_threads(1, *work), self_timed=True)
        done = timing.run(race, seconds)
        cells = name, timing.spelt(done.ours), timing.spelt(done.theirs), page.ratio(done.ratio)
        yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.threads")
    parser.add_argument("--seconds", type=float, default=5, help="the least time for each race")
    parser.add_argument("--docs", action="store_true", help="rewrite its table in docs/speed.md")
    options = parser.parse_args()
    if ENGINE != "native" or getattr(sys, "_is_gil_enabled", lambda: True)():
        parser.error("this needs a free-threaded Python, with the native engine built for it")
    lines = list(table(options.seconds))
    print(*lines, sep="\n")
    if options.docs:
        page.write_sections({"threads": lines})
