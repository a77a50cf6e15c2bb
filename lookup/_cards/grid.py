"""The 13 by 13 grid of starting hands: aces first, and suited hands above the diagonal."""

from collections.abc import Sequence
from math import fsum

from lookup._cards import FIRST_JOKER, RANKS
from lookup._cards.combinations import COMBINATIONS

Grid = list[list[float]]

SIDE = len(RANKS)
HEADINGS = RANKS[::-1]


def _label(row: int, column: int) -> str:
    suits = "s" if row < column else "o" if row > column else ""
    return HEADINGS[min(row, column)] + HEADINGS[max(row, column)] + suits


def _places() -> list[list[list[int]]]:
    places: list[list[list[int]]] = [[[] for _ in range(SIDE)] for _ in range(SIDE)]
    for at, (high, low) in enumerate((a, b) for a in range(FIRST_JOKER) for b in range(a)):
        first, second = SIDE - 1 - high // 4, SIDE - 1 - low // 4
        (places[first][second] if high % 4 == low % 4 else places[second][first]).append(at)
    return places


LABELS = [[_label(row, column) for column in range(SIDE)] for row in range(SIDE)]
PLACES = _places()  # of each cell's hands, in a vector of weights


def filled(weights: Sequence[float], gone: int) -> Grid:
    """Each cell's mean weight over its hands that hold none of the cards that are gone."""

    def mean(cell: list[int]) -> float:
        live = sum(not COMBINATIONS[at] & gone for at in cell)
        return fsum(weights[at] for at in cell) / live if live else 0.0

    return [list(map(mean, row)) for row in PLACES]
