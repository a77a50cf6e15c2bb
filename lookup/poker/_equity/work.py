"""What a method is, and how its work is cut into short jobs and added up.

Work is counted, never timed. A unit is about a nanosecond of the native engine.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from math import comb
from typing import Any, NamedTuple, Protocol, TypeVar

from lookup._cards import ONE_PROBE
from lookup._engine import NATIVE
from lookup._engine.protocol import Totals
from lookup._errors import wrong_type
from lookup._support.jobs import check_threads, run_jobs, thread_count
from lookup.poker._spec import Spec

Sum = TypeVar("Sum")
Progress = Callable[[float], object] | None

JOB = 8_000_000
WORTH_A_SEARCH = 2_000_000  # for suit symmetry
LIKELY_SYMMETRIES = (1, 1, 2, 6, 24, 24)  # at best, by the number of cards to come
HAND_COST = 5
CHOICE_COST = 60  # for a hand that one probe cannot rank


class Shape(NamedTuple):
    """All that the work of a question depends on, but for symmetry."""

    players: tuple[int, ...]  # the size of a range; or the number of unknown cards, negated
    hand_size: int
    to_come: int
    deck: int

    def ways(self) -> list[int]:
        """To deal each player, and then the board."""
        ways, left = [], self.deck - self.hand_size * sum(size > 0 for size in self.players)
        for size in (*self.players, -self.to_come):
            ways.append(size if size > 0 else comb(left, -size))
            left += min(size, 0)
        return ways

    def range_sizes(self) -> list[int]:
        """With each unfinished hand as the range of its completions."""
        return [size if size > 0 else comb(self.deck, -size) for size in self.players]


class Task(NamedTuple):
    run: Callable[[int, int], Any]  # the sum over the steps from a start up to a stop
    steps: int  # the deals, boards or clusters that the engine numbers
    cost: int  # of each
    finish: Callable[[Any], Any] | None = None  # applied to the sum over all


class Method(Protocol):
    """One way to answer exactly. One is made for each spec and shape to which it applies."""

    least_work: int  # what is known of its cost without a look at the hands

    @staticmethod
    def applies(spec: Spec, shape: Shape) -> bool: ...

    def tasks(self, question: Any, /) -> list[Task]:
        """Their sums add up to the answer."""


def showdown_cost(spec: Spec, players: int) -> int:
    return players * (HAND_COST if spec.choice == ONE_PROBE else CHOICE_COST) * (1 + bool(spec.low))


def work_of(tasks: Sequence[Task]) -> int:
    work = 0
    for _, steps, cost, _ in tasks:
        work += steps * cost
    return work


def check_options(threads: int | None, progress: Progress) -> None:
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    if threads is not None:
        check_threads(threads)


def run_tasks(
    tasks: Sequence[Task],
    add: Callable[[Sum, Sum], Sum],
    threads: int | None,
    progress: Progress = None,
) -> Sum:
    run, steps, cost, finish = tasks[0]
    if len(tasks) == 1 and steps * cost <= JOB and not progress:
        found: Sum = finish(run(0, steps)) if finish else run(0, steps)
        return found
    return _run_in_jobs(tasks, add, thread_count(threads, NATIVE), progress)


def _run_in_jobs(
    tasks: Sequence[Task], add: Callable[[Sum, Sum], Sum], threads: int, progress: Progress
) -> Sum:
    def jobs() -> Iterator[tuple[Task, int, int]]:
        for task in tasks:
            size = max(1, JOB // task.cost)
            yield from ((task, at, min(at + size, task.steps)) for at in range(0, task.steps, size))

    sums: list[Sum] = []  # of the tasks that are finished, and then of the one at hand
    whole, done = work_of(tasks), 0
    results = run_jobs(lambda job: (job, job[0].run(*job[1:])), jobs(), threads)
    for (task, start, stop), part in results:
        sums.append(add(sums.pop(), part) if start else part)
        if stop == task.steps:
            own = task.finish(sums.pop()) if task.finish else sums.pop()
            sums.append(add(sums.pop(), own) if sums else own)
        done += (stop - start) * task.cost
        if progress:
            progress(done / whole)
    return sums[0]


def added(one: Totals, other: Totals) -> Totals:
    runs = (tuple(map(operator.add, *pair)) for pair in zip(one[1:], other[1:], strict=True))
    return Totals(one.deals + other.deals, *runs)


def each_total(totals: Totals, change: Callable[[float], float]) -> Totals:
    return Totals(change(totals.deals), *(tuple(map(change, run)) for run in totals[1:]))
