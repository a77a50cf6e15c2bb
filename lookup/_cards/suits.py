"""Suit symmetry: no suit beats another, so deals that differ only by suits play alike."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from lookup._cards import SUIT_SHIFTS

SUIT = 0xFFFF
WORD = 0xFFFFFFFF
IDENTITY, *OTHER_PERMUTATIONS = map(bytes, permutations(range(4)))
GENERATORS = bytes([1, 0, 2, 3]), bytes([1, 2, 3, 0])  # what both leave as it is, all do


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


def class_size(mask: int, symmetries: Sequence[bytes]) -> int:
    """Of the masks that the symmetries turn into each other, the lowest stands for all.

    It gets their number, and the rest get 0.
    """
    alike = {permuted(mask, suits) for suits in symmetries}
    return len(alike) if mask == min(alike) else 0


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
