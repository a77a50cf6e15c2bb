"""The engine only finds a bad row; the parser then says what is wrong with it."""

from collections.abc import Callable
from contextlib import closing

from lookup._errors import InputError, within
from lookup._support.jobs import run_jobs


def run_on_rows(
    work: Callable[[slice], int], rows: int, size: int, threads: int, parse: Callable[[int], object]
) -> None:
    """`work` takes `size` rows at a time, and gives the place among them of a bad one, or -1."""
    starts = range(0, rows, size)
    with closing(
        run_jobs(lambda start: work(slice(start, start + size)), starts, threads)
    ) as found:
        bad = next((start + at for start, at in zip(starts, found, strict=True) if at >= 0), None)
    if bad is not None:
        try:
            parse(bad)
        except InputError as error:
            raise within(error, f"row {bad}", bad) from None
        raise InputError(f"row {bad} changed while it was being read", line=bad)
