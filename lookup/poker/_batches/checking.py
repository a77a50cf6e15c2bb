"""The engine only finds a bad row; the parser then says what is wrong with it."""

from collections.abc import Callable
from contextlib import closing
from typing import NoReturn

from lookup._engine import NATIVE
from lookup._errors import InputError, within
from lookup._support.arrays import place_in
from lookup._support.jobs import run_jobs, thread_count

SPLITS = 4  # a job may be cut so much smaller, to keep each thread busy


def first_bad_row(work: Callable[[slice], int], rows: int, size: int, threads: int | None) -> int:
    """`work` takes up to `size` rows at a time, and gives the place among them of a bad one, or -1.

    A job is short enough for Ctrl-C to wait only some milliseconds.
    """
    threads = thread_count(threads, NATIVE)
    size = min(size, max(size // SPLITS, -(-rows // threads), 1))
    starts = range(0, rows, size)
    with closing(
        run_jobs(lambda start: work(slice(start, start + size)), starts, threads)
    ) as found:
        return next((start + at for start, at in zip(starts, found, strict=True) if at >= 0), -1)


def refuse_row(row: int, parse: Callable[[], object], shape: tuple[int, ...] = ()) -> NoReturn:
    """With the `shape` of all the rows, `row` is counted through all its dimensions."""
    try:
        parse()
    except InputError as error:
        raise within(error, f"row {place_in(shape, row) if shape else row}", row) from None
    raise InputError(f"row {row} changed while it was being read", line=row)
