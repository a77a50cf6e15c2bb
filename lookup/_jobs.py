"""Runs short jobs on threads. The native engine releases the GIL inside each.

Python runs between jobs, so Ctrl-C is heard at once. Results come in the order of the jobs,
so nothing depends on the number of threads.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from itertools import chain, islice
from math import prod
from typing import TypeVar

from lookup._arrays import place_in
from lookup._engine import NATIVE
from lookup._errors import InputError, about, digits, integer, wrong_type

Progress = Callable[[float], object] | None
SPLITS = 4  # a job of rows may be cut so much smaller, to keep each thread busy
Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


def thread_count(threads: int | None) -> int:
    """Far more threads than cores would make Ctrl-C wait; work that holds the GIL gains none."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = (cores or 1) if threads is None else integer(threads, "a number of threads")
    if wanted < 1:
        raise InputError(f"expected at least 1 thread, not {digits(wanted)}")
    return min(wanted, max(cores or 1, 4)) if NATIVE else 1


def check_options(threads: int | None, progress: Progress = None) -> None:
    """For work that may be too short to ask how many cores there are."""
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    if threads is not None and not (type(threads) is int and threads > 0):
        thread_count(threads)


def read_seed(seed: object) -> int | None:
    """A NumPy generator gives one, and so moves on."""
    if hasattr(seed, "bit_generator") and hasattr(seed, "bytes"):
        return int.from_bytes(seed.bytes(16))
    return None if seed is None else integer(seed, "an integer or a NumPy Generator as a seed")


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


def run_rows(
    work: Callable[[slice], int],
    check: Callable[[int], object],
    shape: tuple[int, ...],
    size: int,
    threads: int | None,
) -> None:
    """`work` takes up to `size` rows at a time, and gives the place among them of a bad one, or -1.
    `check` says what is wrong with that. Rows are counted through all the dimensions."""
    threads, rows = thread_count(threads), prod(shape)
    size = min(size, max(size // SPLITS, -(-rows // threads), 1))
    starts = range(0, rows, size)
    with closing(run_jobs(lambda at: work(slice(at, at + size)), starts, threads)) as found:
        for row in (start + at for start, at in zip(starts, found, strict=True) if at >= 0):
            about(f"row {place_in(shape, row)}", check, row, line=row)
            raise InputError(f"row {row} changed while it was being read", line=row)
