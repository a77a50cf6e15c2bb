"""Camel Cards, from Advent of Code 2023, day 7. A hand is five cards, such as "32T3K".

    evaluate(hand)      its strength
    describe(hand)      its type
    winnings(source)    the puzzle's answer for a file of hands and bids
    standings(source)   each hand's part in that answer

Each takes `jokers=True` for part 2. The types of the results are in `lookup.camel.results`.
"""

from __future__ import annotations

from lookup._engine import engine as _engine
from lookup.camel import _table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup._files import Columns
    from lookup._lines import Source
    from lookup.camel.results import Description, Standing

__all__ = ["describe", "evaluate", "standings", "winnings"]


# The engine's own callable: a wrapper would cost as much as the look-up.
evaluate = _engine.shared(_table.ranker.evaluate)


def describe(hand: _table.HandText, *, jokers: bool = False) -> Description:
    """A hand's `.strength` and `.category`."""
    from lookup.camel.results import Category, Description

    table, cards = _table.load(jokers), _table.read_hand(hand)
    return Description(evaluate(hand, jokers=jokers), Category(table.category(cards)))


def winnings(source: Source, *, jokers: bool = False, columns: Columns = None) -> int:
    """The sum of bid times position over lines such as "32T3K 765".

    `source` is a path, an open file or an iterable of lines, and `columns` is the header that it
    should have had.
    """
    from lookup.camel._files import Bids

    return Bids(source, columns).winnings(jokers)


def standings(
    source: Source, *, jokers: bool = False, columns: Columns = None
) -> tuple[Standing, ...]:
    """The hands of a source, weakest first, each with its `.position`, `.bid` and `.winnings`."""
    from lookup.camel._files import Bids

    return tuple(Bids(source, columns).standings(jokers))
