"""From rules to tables. There is one module for each kind of table."""

from collections.abc import Callable
from dataclasses import dataclass

Report = Callable[[str, float], None]  # told what a long build is doing, and the share done


@dataclass(frozen=True)
class Recipe:
    """The rules are judged, and any fault in them is found, by the time of the fingerprint."""

    name: str
    fingerprint: Callable[[], bytes]
    build: Callable[[Report], bytes]
    slow: bool = False  # built only when named
