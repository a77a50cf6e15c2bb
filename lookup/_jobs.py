"""Runs long work as short jobs on threads. The native engine releases the GIL inside each job.

Python runs between jobs, so Ctrl-C is heard at once. Results come in the order of the jobs, so
nothing depends on the number of threads.

Work is counted, never timed. Its unit is about a nanosecond of the native engine. A *task* is a sum
over many numbered steps of equal work, and a *job* is as many of those steps as make up `JOB`.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial, reduce
from itertools import chain, islice
from math import prod
from typing import Generic, NamedTuple, TypeVar

from lookup._arguments import read_integer, read_positive_count, wrong_type
from lookup._arrays import place_in
from lookup._engine import NATIVE
from lookup._errors import InputError, call_with_context

Progress = Callable[[float], object] | None
Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

JOB = 8_000_000  # The work of one job.
SPLITS = 4  # A job of rows may be made this many times smaller, to keep each thread busy.
THREADS_ALWAYS_ALLOWED = 4  # A user may ask for so many, however few the cores.
QUEUED_JOBS_A_THREAD = 4  # More would only hold more results in memory.


def thread_count(threads: int | None) -> int:
    """How many threads to use, where the user asked for so many. None asks for one a core."""
    cores = _core_count()
    wanted = cores if threads is None else read_positive_count(threads, "thread")
    if not NATIVE:
        return 1  # The Python engine holds the GIL, and so gains nothing from threads.
    # Far more threads than cores would make Ctrl-C wait.
    return min(wanted, max(cores, THREADS_ALWAYS_ALLOWED))


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_options(threads: int | None, progress: Progress = None) -> None:
    """Refuse bad options even where the work turns out too short to use them."""
    if progress is not None and not callable(progress):
        raise wrong_type("a function for progress", progress)
    if threads is not None:
        read_positive_count(threads, "thread")


def read_seed(seed: object) -> int | None:
    """A user's seed as an integer. A NumPy generator is asked for one, and so moves on."""
    if seed is None:
        return None
    if hasattr(seed, "bit_generator") and hasattr(seed, "bytes"):
        return int.from_bytes(seed.bytes(16))
    return read_integer(seed, "an integer or a NumPy Generator as a seed")


def job_seed(seed: int | None, job: int) -> int:
    """For a numbered job, 64 bits that have nothing to do with any other job's."""
    if seed is None:
        return int.from_bytes(os.urandom(8))
    from hashlib import sha256  # It is slow to import, and only a seed needs it.

    digest = sha256(f"{seed:x} {job}".encode()).digest()
    return int.from_bytes(digest[:8])


def run_jobs(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], threads: int
) -> Generator[Outcome, None, None]:
    """What `work` gives for each job, in order. A single job starts no thread."""
    later_jobs = iter(jobs)
    first_jobs = list(islice(later_jobs, 2))
    all_jobs = chain(first_jobs, later_jobs)
    if threads == 1 or len(first_jobs) < 2:
        yield from map(work, all_jobs)
    else:
        yield from _run_on_threads(work, all_jobs, threads)


def _run_on_threads(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], threads: int
) -> Iterator[Outcome]:
    try:
        from concurrent.futures import ThreadPoolExecutor
    except RuntimeError:  # Once the main thread has ended, this import is refused.
        yield from map(work, jobs)
        return

    pool = ThreadPoolExecutor(threads, thread_name_prefix="handrank")
    pending: deque[Callable[[], Outcome]] = deque()  # Each waits for its job's outcome.
    try:
        for job in jobs:
            try:
                pending.append(pool.submit(work, job).result)
            except RuntimeError:  # Once the main thread has ended, no pool takes work.
                pending.append(partial(work, job))
            if len(pending) > QUEUED_JOBS_A_THREAD * threads:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()
    finally:
        pool.shutdown(cancel_futures=True)


def run_rows(
    work: Callable[[slice], int],
    check: Callable[[int], object],
    shape: tuple[int, ...],
    size: int,
    threads: int | None,
) -> None:
    """Work through the rows of an array, which are counted through all the dimensions of `shape`.

    `work` takes up to `size` rows at a time. It returns the place among them of a bad one, or -1.
    `check` is then given the number of that row, and raises the error that says what is wrong.
    """
    threads = thread_count(threads)
    rows = prod(shape)
    rows_a_thread = divide_up(rows, threads)
    # Jobs shrink until each thread has one, but to no less than `size // SPLITS` rows.
    size = min(size, max(size // SPLITS, rows_a_thread, 1))
    starts = range(0, rows, size)

    def work_from(start: int) -> int:
        return work(slice(start, start + size))

    with closing(run_jobs(work_from, starts, threads)) as bad_places:
        for start, bad_place in zip(starts, bad_places, strict=True):
            if bad_place >= 0:
                row = start + bad_place
                call_with_context(f"row {place_in(shape, row)}", check, row, line=row)
                raise InputError(f"row {row} changed while it was being read", line=row)


def divide_up(number: int, divisor: int) -> int:
    """The quotient, rounded up."""
    return (number + divisor - 1) // divisor


class Task(NamedTuple, Generic[Outcome]):
    """A sum over numbered steps, which may be cut anywhere."""

    run: Callable[[int, int], Outcome]  # It sums the steps from a start up to a stop.
    steps: int  # The number of deals, boards or clusters, as the engine counts them.
    cost: int  # The work of one step.
    finish: Callable[[Outcome], Outcome] | None = None  # It is applied to the sum of all steps.

    def finished(self, total: Outcome) -> Outcome:
        return self.finish(total) if self.finish else total


def work_of(tasks: Sequence[Task[Outcome]]) -> int:
    return sum([task.steps * task.cost for task in tasks])


class _Span(NamedTuple, Generic[Outcome]):
    """The steps of a task that make one job."""

    task: Task[Outcome]
    start: int
    stop: int


def _spans_of(tasks: Sequence[Task[Outcome]]) -> Iterator[_Span[Outcome]]:
    for task in tasks:
        steps_a_job = max(1, JOB // task.cost)
        for start in range(0, task.steps, steps_a_job):
            yield _Span(task, start, min(start + steps_a_job, task.steps))


def _run_span(span: _Span[Outcome]) -> tuple[_Span[Outcome], Outcome]:
    return span, span.task.run(span.start, span.stop)


def run_tasks(
    tasks: Sequence[Task[Outcome]],
    add: Callable[[Outcome, Outcome], Outcome],
    threads: int | None,
    progress: Progress,
) -> Outcome:
    """The sum of all the tasks. After each job, `progress` is told the share that is done."""
    first = tasks[0]
    if len(tasks) == 1 and first.steps * first.cost <= JOB and not progress:
        return first.finished(first.run(0, first.steps))

    all_work = work_of(tasks)
    work_done = 0
    totals: list[Outcome] = []  # One for each task that has begun.
    for span, outcome in run_jobs(_run_span, _spans_of(tasks), thread_count(threads)):
        if span.start == 0:
            totals.append(outcome)
        else:
            totals[-1] = add(totals[-1], outcome)
        if span.stop == span.task.steps:
            totals[-1] = span.task.finished(totals[-1])

        work_done += (span.stop - span.start) * span.task.cost
        if progress:
            progress(work_done / all_work)
    return reduce(add, totals)
