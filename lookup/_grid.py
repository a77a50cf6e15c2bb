"""The grid of 13 by 13 cells in which players draw a range of two-card hands.

Rows and columns run from the ace down. Pairs lie on the diagonal, suited hands above it, and
offsuit hands below it.
"""

from collections.abc import Sequence
from functools import cache
from math import fsum

from lookup._cards import RANKS
from lookup._suits import COMBINATIONS, PAIRS, SUIT_COUNT

Grid = list[list[float]]
Cell = list[int]  # Where the hands of one cell stand in a vector of 1,326 weights.

SIDE = len(RANKS)
HEADINGS = RANKS[::-1]


def label_of(row: int, column: int) -> str:
    """The name of a cell, such as AKs."""
    if row < column:
        return HEADINGS[row] + HEADINGS[column] + "s"
    if row > column:
        return HEADINGS[column] + HEADINGS[row] + "o"
    return HEADINGS[row] + HEADINGS[column]


@cache
def cells() -> list[list[Cell]]:
    """The cells, by row and then by column."""
    rows: list[list[Cell]] = [[[] for _ in range(SIDE)] for _ in range(SIDE)]
    for place, (high_card, low_card) in enumerate(PAIRS):
        high_rank, high_suit = divmod(high_card, SUIT_COUNT)
        low_rank, low_suit = divmod(low_card, SUIT_COUNT)
        high_line = SIDE - 1 - high_rank
        low_line = SIDE - 1 - low_rank
        if high_suit == low_suit:
            rows[high_line][low_line].append(place)
        else:
            rows[low_line][high_line].append(place)
    return rows


def filled(weights: Sequence[float], gone: int) -> Grid:
    """Each cell's mean weight over its hands that hold none of the cards that are gone.

    `gone` is a mask. The caller must have given the weight 0 to each hand that holds such a card.
    """

    def mean_weight(cell: Cell) -> float:
        live_hands = sum(not COMBINATIONS[place] & gone for place in cell)
        if not live_hands:
            return 0.0
        return fsum(weights[place] for place in cell) / live_hands

    return [[mean_weight(cell) for cell in row] for row in cells()]
