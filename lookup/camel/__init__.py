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

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import SupportsIndex

    from lookup._files.lines import Source
    from lookup._files.names import Columns

__all__ = ["CATEGORIES", "category", "describe", "evaluate", "standings", "winnings"]

CATEGORIES: tuple[str, ...] = results.Category._of_game(results.Category._constant_names())

# The engine's own callable: a wrapper would cost as much as the look-up.
evaluate = _stand_in(_table.ranker, _table.evaluate)


def describe(hand: _table.HandText, *, jokers: bool = False) -> results.Description:
    """Return a hand's `Description`, with its strength and its type.

    With `jokers`, each J is a joker, as in part 2. A bad hand raises InputError.

    >>> camel.describe("KTJJT", jokers=True).category
    'four of a kind'
    """
    table = _table.load(jokers)
    cards = _table.read_hand(hand)
    return results.Description(
        strength=table.strength(cards),
        category=results.Category(table.category(cards)),
        _ranking="camel with jokers" if jokers else "camel without jokers",
    )


def category(strength: SupportsIndex) -> results.Category:
    """Return the type of a strength, with jokers or without. Any other number raises InputError.

    >>> camel.category(camel.evaluate("32T3K"))
    'pair'
    """
    return results.Category(_table.category_of(strength))


def winnings(source: Source, *, jokers: bool = False, columns: Columns = None) -> int:
    """Return the puzzle's answer: the sum of each bid times its hand's position, from the weakest.

    `source` is a path, an open file or an iterable of lines, and `columns` is the header that it
    should have had. `jokers` gives part 2. A bad line raises InputError.

    >>> camel.winnings(["AAAAA 100", "32T3K 5"])
    205
    """
    from lookup.camel._files.bids import Bids

    return Bids(source, columns).winnings(jokers)


def standings(
    source: Source, *, jokers: bool = False, columns: Columns = None
) -> tuple[results.Standing, ...]:
    """Return a `Standing` for each hand, weakest first, with its part in the puzzle's answer.

    `source` is a path, an open file or an iterable of lines, and `columns` is the header that it
    should have had. `jokers` gives part 2. A bad line raises InputError.

    >>> [(row.hand, row.winnings) for row in camel.standings(["AAAAA 100", "32T3K 5"])]
    [('32T3K', 5), ('AAAAA', 200)]
    """
    from lookup.camel._files.bids import Bids

    return tuple(Bids(source, columns).standings(jokers))
