"""What every builder offers: a way to make one table.

A builder's argument `house` is true for a user's table, as in "house rules", and false for a
shipped one. A table records it, so that it is never taken for another table of the same name.
"""

from collections.abc import Callable
from typing import NamedTuple

Report = Callable[[str, float], None]  # It is told what a build is doing, and the share done.


class Recipe(NamedTuple):
    """How to make one table. Working out its fingerprint finds any fault in the rules."""

    name: str
    fingerprint: Callable[[], bytes]
    build: Callable[[Report], bytes]
    source: str = ""  # This names the table to `tablegen build`, if anything does.
    # Where judging takes long, this does it ahead of the fingerprint, and reports its progress.
    run_judge: Callable[[Report], object] | None = None


def share_of(report: Report, index: int, count: int) -> Report:
    """Return the report for one of so many equal parts of the work."""
    return lambda stage, done: report(stage, (index + done) / count)


def unreported(stage: str, done: float) -> None:
    """This is the report of a build that nobody watches."""
