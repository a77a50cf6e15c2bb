"""Following the templates of rows of deals, with a regular expression for each."""

import re
import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter

from lookup._engine.steps import CARD_STEP, DIGITS_STEP, LAST_STEP, NOTE_STEP, TEXT_STEP

STEP = struct.Struct("8s8xBBB5x")  # The text, its length, the step's kind, and its value.
InOrder = Callable[[tuple[bytes, ...]], tuple[bytes, ...]]  # It sorts a row's cards into a deal.


@lru_cache(32)
def compile_templates(steps: bytes) -> list[tuple[re.Pattern[bytes], InOrder]]:
    return list(_each_template(steps))


def _each_template(steps: bytes) -> Iterator[tuple[re.Pattern[bytes], InOrder]]:
    pattern = b""
    places: list[int] = []
    for text, length, kind, value in STEP.iter_unpack(steps):
        pattern += re.escape(text[:length]) + _pattern_of(kind, value)
        if kind == CARD_STEP:
            places.append(value)
        if kind == LAST_STEP:
            if text[:length].endswith(b"\r"):
                pattern += b"\n?"
            yield re.compile(pattern), itemgetter(*map(places.index, range(len(places))))
            pattern = b""
            places = []


def _pattern_of(kind: int, value: int) -> bytes:
    if kind == CARD_STEP:
        return b"(..)"
    if kind == DIGITS_STEP:
        return b"[0-9]{%d,}" % value
    if kind == NOTE_STEP:
        return b"(?!)"  # Such a row is left to the reader.
    return b"" if kind in (TEXT_STEP, LAST_STEP) else b"[^\r\n]*"
