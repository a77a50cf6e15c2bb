"""Hands up to suits: their symmetries, the 1,326 combinations of two cards, and their grid."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import permutations
from math import fsum

from lookup._cards import CARD_BITS, FIRST_JOKER, RANKS, SUIT_SHIFTS, WORD

SUIT = 0xFFFF
IDENTITY, *OTHER_PERMUTATIONS = map(bytes, permutations(range(4)))
GENERATORS = bytes([1, 0, 2, 3]), bytes([1, 2, 3, 0])  # what both leave as it is, all do

PAIRS = [(high, low) for high in range(FIRST_JOKER) for low in range(high)]
COMBINATIONS = [CARD_BITS[high] | CARD_BITS[low] for high, low in PAIRS]
PLACES, SIZE = {hand: at for at, hand in enumerate(COMBINATIONS)}, len(COMBINATIONS)

Grid = list[list[float]]
SIDE, HEADINGS = len(RANKS), RANKS[::-1]


def permuted(mask: int, suits: Sequence[int]) -> int:
    """The same cards, with each suit s turned into suits[s]."""
    return (
        (mask & SUIT) << 16 * suits[0]
        | (mask >> 16 & SUIT) << 16 * suits[1]
        | (mask >> 32 & SUIT) << 16 * suits[2]
        | (mask >> 48) << 16 * suits[3]
    )


def symmetries(masks: Sequence[int], ranges: Iterable[Mapping[int, float]]) -> list[bytes]:
    """The permutations that leave every mask and range as it is, the identity first."""
    found = [suits for suits in OTHER_PERMUTATIONS if all(permuted(m, suits) == m for m in masks)]
    for weights in ranges:

        def keeps(suits: bytes, weights: Mapping[int, float] = weights) -> bool:
            return all(weights.get(permuted(hand, suits)) == weights[hand] for hand in weights)

        if found and not all(map(keeps, GENERATORS)):
            found = list(filter(keeps, found))
    return [IDENTITY, *found]


def class_size(masks: Sequence[int], symmetries: bytes) -> int:
    """Of the deals that some permutations turn into each other, the lowest stands for all.

    It gets their number, and the rest get 0.
    """
    orders = (symmetries[at : at + 4] for at in range(0, len(symmetries), 4))
    alike = {tuple(masks), *(tuple([permuted(mask, suits) for mask in masks]) for suits in orders)}
    return len(alike) if tuple(masks) == min(alike) else 0


def canonical(*masks: int) -> tuple[int, ...]:
    """The one form that some groups of cards share with all their permutations."""
    order = sorted(range(4), key=lambda suit: [mask >> 16 * suit & SUIT for mask in masks])
    suits = [order.index(suit) for suit in range(4)]
    return tuple(permuted(mask, suits) for mask in masks)


def matchup_key(first: int, second: int) -> int:
    """The preflop table's key: a sum over suits, so that no permutation changes it."""
    key = 0
    for shift in SUIT_SHIFTS:
        suit = (first >> shift & SUIT) << 16 | second >> shift & SUIT
        # These odd multipliers keep all matchups apart, which the generator checks.
        suit = (suit ^ suit >> 15) * 0x9E3779B1 & WORD
        suit = (suit ^ suit >> 15) * 0xC2B2AE35 & WORD
        key += suit ^ suit >> 13
    return key & WORD


def label_of(row: int, column: int) -> str:
    suits = "s" if row < column else "o" if row > column else ""
    return HEADINGS[min(row, column)] + HEADINGS[max(row, column)] + suits


@cache
def cells() -> list[list[list[int]]]:
    """Where the hands of each cell of the grid stand in a vector of weights."""
    places: list[list[list[int]]] = [[[] for _ in range(SIDE)] for _ in range(SIDE)]
    for at, (high, low) in enumerate(PAIRS):
        first, second = SIDE - 1 - high // 4, SIDE - 1 - low // 4
        (places[first][second] if high % 4 == low % 4 else places[second][first]).append(at)
    return places


def filled(weights: Sequence[float], gone: int) -> Grid:
    """Each cell's mean weight over its hands that hold none of the cards that are gone."""

    def mean(cell: list[int]) -> float:
        live = sum(not COMBINATIONS[at] & gone for at in cell)
        return fsum(weights[at] for at in cell) / live if live else 0.0

    return [list(map(mean, row)) for row in cells()]
