"""Runs short jobs on threads. The native engine releases the GIL inside each.

Python runs between jobs, so Ctrl-C is heard at once. Results come in the order of the jobs,
so nothing depends on the number of threads.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from math import prod
from typing import Any, NamedTuple, TypeVar

from lookup._arguments import read_integer, read_positive_count, wrong_type
from lookup._arrays import place_in
from lookup._engine import NATIVE
from lookup._errors import InputError, call_with_context

Progress = Callable[[float], object] | None
JOB = 8_000_000  # units of work, each about a nanosecond of the native engine
SPLITS = 4  # a job of rows may be cut so much smaller, to keep each thread busy
Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def thread_count(threads: int | None) -> int:
    """Far more threads than cores would make Ctrl-C wait; work that holds the GIL gains none."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = (cores or 1) if threads is None else read_positive_count(threads, "thread")
    return min(wanted, max(cores or 1, 4)) if NATIVE else 1


def check_options(threads: int | None, progress: Progress = None) -> None:
    """For work that may be too short to ask how many cores there are."""
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    if threads is not None:
        read_positive_count(threads, "thread")


def read_seed(seed: object) -> int | None:
    """A NumPy generator gives one, and so moves on."""
    if seed is not None and hasattr(seed, "bit_generator") and hasattr(seed, "bytes"):
        return int.from_bytes(seed.bytes(16))
    return None if seed is None else read_integer(seed, "an integer or a NumPy Generator as a seed")


def job_seed(seed: int | None, job: int) -> int:
    """For a numbered job, 64 bits that have nothing to do with any other's."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    from hashlib import sha256

    return int.from_bytes(sha256(f"{seed:x} {job}".encode()).digest()[:8])


def run_jobs(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], threads: int
) -> Generator[Outcome, None, None]:
    jobs = iter(jobs)
    first = list(islice(jobs, 2))
    if threads == 1 or len(first) < 2:
        yield from map(work, chain(first, jobs))
        return
    pool, running = None, deque[Callable[[], Outcome]]()
    try:
        for job in chain(first, jobs):
            try:
                from concurrent.futures import ThreadPoolExecutor

                pool = pool or ThreadPoolExecutor(threads, thread_name_prefix="handrank")
                running.append(pool.submit(work, job).result)
            except RuntimeError:  # once the main thread has ended, no pool takes work
                running.append(partial(work, job))
            if len(running) > 4 * threads:
                yield running.popleft()()
        while running:
            yield running.popleft()()
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def run_rows(work: Callable[[slice], int], check: Any, shape: Any, size: int, threads: Any) -> None:
    """`work` takes up to `size` rows at a time, and gives the place among them of a bad one, or -1.
    `check` says what is wrong with that. Rows are counted through all the dimensions."""
    threads, rows = thread_count(threads), prod(shape)
    size = min(size, max(size // SPLITS, -(-rows // threads), 1))
    starts = range(0, rows, size)
    with closing(run_jobs(lambda at: work(slice(at, at + size)), starts, threads)) as found:
        for row in (start + at for start, at in zip(starts, found, strict=True) if at >= 0):
            call_with_context(f"row {place_in(shape, row)}", check, row, line=row)
            raise InputError(f"row {row} changed while it was being read", line=row)


class Task(NamedTuple):
    run: Callable[[int, int], Any]  # the sum over the steps from a start up to a stop
    steps: int  # the deals, boards or clusters, as the engine numbers them
    cost: int  # of each
    finish: Callable[[Any], Any] | None = None  # applied to the sum over all


def work_of(tasks: Sequence[Task]) -> int:
    return sum([steps * cost for _, steps, cost, _ in tasks])


def run_tasks(
    tasks: Sequence[Task], add: Callable[..., Outcome], threads: int | None, progress: Progress
) -> Outcome:
    run, steps, cost, finish = tasks[0]
    if len(tasks) == 1 and steps * cost <= JOB and not progress:
        found: Outcome = finish(run(0, steps)) if finish else run(0, steps)
        return found

    def jobs() -> Iterator[tuple[Task, int, int]]:
        for task in tasks:
            size = max(1, JOB // task.cost)
            yield from ((task, at, min(at + size, task.steps)) for at in range(0, task.steps, size))

    sums: list[Outcome] = []  # of the tasks that are finished, and then of the one at hand
    whole, done = work_of(tasks), 0
    results = run_jobs(lambda job: (job, job[0].run(*job[1:])), jobs(), thread_count(threads))
    for (task, start, stop), part in results:
        sums.append(add(sums.pop(), part) if start else part)
        if stop == task.steps:
            own = task.finish(sums.pop()) if task.finish else sums.pop()
            sums.append(add(sums.pop(), own) if sums else own)
        done += (stop - start) * task.cost
        if progress:
            progress(done / whole)
    return sums[0]
