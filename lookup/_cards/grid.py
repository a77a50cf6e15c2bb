"""The 13 by 13 grid of starting hands: aces first, and suited hands above the diagonal."""

from collections.abc import Sequence
from math import fsum, nan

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


def mean_share(
    places: Sequence[int], shares: Sequence[float], weights: Sequence[float], met: Sequence[float]
) -> float:
    """Each hand counts by its weight, and by the weight that it meets. NaN if none is dealt."""
    live = [at for at in places if met[at]]
    if not live:
        return nan
    heaviest, most_met = (max(vector[at] for at in live) for vector in (weights, met))
    parts = [weights[at] / heaviest * (met[at] / most_met) for at in live]
    whole = fsum(parts) or nan
    return fsum(part * shares[at] for part, at in zip(parts, live, strict=True)) / whole


def mean_shares(shares: Sequence[float], weights: Sequence[float], met: Sequence[float]) -> Grid:
    return [[mean_share(cell, shares, weights, met) for cell in row] for row in PLACES]


def filled(weights: Sequence[float], gone: int) -> Grid:
    """Each cell's mean weight over its hands that hold none of the cards that are gone."""

    def mean(cell: list[int]) -> float:
        live = sum(not COMBINATIONS[at] & gone for at in cell)
        return fsum(weights[at] for at in cell) / live if live else 0.0

    return [list(map(mean, row)) for row in PLACES]
