"""Camel Cards, from Advent of Code 2023, day 7. A hand is five cards, such as "32T3K".

    evaluate(hand)      its strength
    describe(hand)      its type; category(strength) gives that of a strength
    winnings(source)    the puzzle's answer for a file of hands and bids
    standings(source)   each hand's part in that answer

Each takes `jokers=True` for part 2. The types of the results are in `lookup.camel.results`.
"""

from __future__ import annotations

from lookup._engine import stand_in as _stand_in
from lookup.camel import _table, results

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import SupportsIndex

    from lookup._files.lines import Source
    from lookup._files.names import Columns

__all__ = ["CATEGORIES", "category", "describe", "evaluate", "standings", "winnings"]

CATEGORIES: tuple[str, ...] = results.Category._of_game(results.Category._constant_names())

# The engine's own callable: a wrapper would cost as much as the look-up.
evaluate = _stand_in(_table.ranker, _table.evaluate)


def describe(hand: _table.HandText, *, jokers: bool = False) -> results.Description:
    """A hand's `.strength` and `.category`."""
    table = _table.load(jokers)
    cards = _table.read_hand(hand)
    return results.Description(
        strength=table.strength(cards),
        category=results.Category(table.category(cards)),
        _ranking="camel with jokers" if jokers else "camel without jokers",
    )


def category(strength: SupportsIndex) -> results.Category:
    """The type of a strength that `evaluate` gave, with jokers or without."""
    return results.Category(_table.category_of(strength))


def winnings(source: Source, *, jokers: bool = False, columns: Columns = None) -> int:
    """The sum of bid times position over lines such as "32T3K 765".

    `source` is a path, an open file or an iterable of lines, and `columns` is the header that it
    should have had.
    """
    from lookup.camel._files.bids import Bids

    return Bids(source, columns).winnings(jokers)


def standings(
    source: Source, *, jokers: bool = False, columns: Columns = None
) -> tuple[results.Standing, ...]:
    """The hands of a source, weakest first, each with its `.position`, `.bid` and `.winnings`."""
    from lookup.camel._files.bids import Bids

    return tuple(Bids(source, columns).standings(jokers))
