"""Camel Cards. Hands compare by type, then card by card in the order written."""

from collections import Counter

from lookup._cards import RANKS

JOKER = "J"
TYPES = {  # weakest first
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "three of a kind",
    (3, 2): "full house",
    (4, 1): "four of a kind",
    (5,): "five of a kind",
}


def card_order(jokers: bool) -> str:
    """Weakest first."""
    return JOKER + RANKS.replace(JOKER, "") if jokers else RANKS


def plain_type(hand: str) -> int:
    return list(TYPES).index(tuple(sorted(Counter(hand).values(), reverse=True)))


def joker_becomes(hand: str) -> str:
    """The highest card that gives the best type. Jokers never gain by differing."""
    return max(reversed(RANKS), key=lambda card: plain_type(hand.replace(JOKER, card)))


def hand_type(hand: str, jokers: bool) -> int:
    wild = jokers and JOKER in hand
    return plain_type(hand.replace(JOKER, joker_becomes(hand)) if wild else hand)
