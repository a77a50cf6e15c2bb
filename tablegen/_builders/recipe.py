"""What every builder offers: a way to make one table."""

from collections.abc import Callable
from typing import NamedTuple

Report = Callable[[str, float], None]  # It is told what a build is doing, and the share done.


class Recipe(NamedTuple):
    """How to make one table. Working out its fingerprint finds any fault in the rules."""

    name: str
    fingerprint: Callable[[], bytes]
    build: Callable[[Report], bytes]
    source: str = ""  # This names the table to `tablegen build`, if anything does.
