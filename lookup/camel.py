"""Camel Cards, from Advent of Code 2023, day 7. A hand is five cards, such as "32T3K"."""

from __future__ import annotations

from lookup._camel.notation import read_hand as _read_hand
from lookup._camel.table import load as _load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._camel.notation import Hand
    from lookup._camel.results import Description
    from lookup._reading.chunks import Source

__all__ = ["describe", "evaluate", "winnings"]


def evaluate(hand: Hand, *, jokers: bool = False) -> int:
    """A hand's strength. Higher wins; only the order is promised."""
    return _load(jokers).strength(_read_hand(hand))


def describe(hand: Hand, *, jokers: bool = False) -> Description:
    """A hand's `.strength` and `.category`."""
    from lookup._camel.results import described

    return described(_load(jokers), _read_hand(hand))


def winnings(source: Source, *, jokers: bool = False) -> int:
    """The sum of bid times position over lines such as "32T3K 765".

    `source` is a path, an open file or an iterable of lines.
    """
    from lookup._camel.files import read_bids

    table = _load(jokers)
    return read_bids(source).winnings(table)
