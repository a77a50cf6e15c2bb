"""Users key their own tables by the index of a deal, so these may never change.

Each is worked out here from the order's definition, by sorting a whole space.
"""

from itertools import combinations

import pytest

from lookup import poker

pytestmark = pytest.mark.once


def place(rounds):
    """Suits are sorted by their counts, and then their ranks: later rounds and high cards first."""
    suits = []
    for suit in range(4):
        ranks = [
            sorted((card // 4 for card in cards if card % 4 == suit), reverse=True)
            for cards in rounds
        ]
        # A later round numbers only the ranks that the suit has left.
        ranks[1:] = [
            [rank - sum(used < rank for used in ranks[0]) for rank in each] for each in ranks[1:]
        ]
        suits.append((tuple(map(len, ranks)), tuple(map(tuple, ranks[::-1]))))
    suits.sort(reverse=True)
    shapes = tuple(shape for shape, _ in suits)
    return shapes, tuple(ranks for _, ranks in sorted(suits, key=lambda suit: suit[0]))


@pytest.mark.parametrize("sizes", [(3,), (2, 1), (1, 2)])
def test_the_order(sizes):
    deals = [[first] for first in combinations(range(52), sizes[0])]
    for size in sizes[1:]:
        deals = [
            [first, more]
            for (first,) in deals
            for more in combinations(set(range(52)) - {*first}, size)
        ]
    classes, indexer = {place(deal): deal for deal in deals}, poker.indexer(*sizes)
    assert [indexer.index(*classes[key]) for key in sorted(classes)] == list(range(indexer.count))
