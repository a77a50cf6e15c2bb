"""A race: two ways to do one job, run by turns."""

import math
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace


@dataclass
class Race:
    work: str
    peer: str
    ours: Callable[[], object]
    theirs: Callable[[], object]
    items: int = 1  # times are given for one of these
    their_items: int | None = None  # a very slow peer gets fewer
    self_timed: bool = False  # the two callables return their own seconds


@dataclass
class Outcome:
    race: Race
    ours: float
    theirs: float

    @property
    def ratio(self):
        return self.theirs / self.ours


def run(race, seconds):
    """The best time of each side. Noise only ever adds time, so the least is the steadiest."""
    best = [math.inf, math.inf]
    rounds, deadline = 0, time.perf_counter() + seconds
    while rounds < 3 or time.perf_counter() < deadline:
        rounds += 1
        for side, job in enumerate((race.ours, race.theirs)):
            start = time.perf_counter()
            result = job()
            best[side] = min(best[side], result if race.self_timed else time.perf_counter() - start)
    return Outcome(race, best[0] / race.items, best[1] / (race.their_items or race.items))


def run_apart(group, seconds):
    """Run a group's races in a new process.

    The heap that a million-line script leaves behind scatters the next group's hands over memory,
    and just fetching them then costs more than ranking them.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run_group, group, seconds).result()


def _run_group(group, seconds):
    outcomes = (run(race, seconds) for race in group())
    return [replace(done, race=replace(done.race, ours=None, theirs=None)) for done in outcomes]


def spelt(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size or unit == "ns":
            return f"{float(f'{seconds / size:.3g}'):g} {unit}"
    raise AssertionError


def agree(ours, theirs, tolerance=0.0):
    """A race counts only if both sides reach the same answer."""
    if any(abs(a - b) > tolerance for a, b in zip(ours, theirs, strict=True)):
        raise SystemExit(f"the answers differ: {ours} and {theirs}")
