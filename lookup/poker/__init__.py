"""Poker. A higher strength wins, and these functions play hold'em; `game` gives the variants.

A card is text such as "As", or the id 4 * rank + suit, with ranks 23456789TJQKA and suits cdhs.
"""

from lookup.poker._game import game

__all__ = [
    "CATEGORIES",
    "card_ids",
    "card_names",
    "categories",
    "describe",
    "equity",
    "evaluate",
    "evaluate_many",
    "game",
    "outs",
    "parse_range",
    "showdown",
    "tally",
]

# Spelt out, and tested against the table, so that importing reads no file. A module
# `__getattr__` could fetch it on demand, but would slow every `poker.evaluate`.
CATEGORIES: tuple[str, ...] = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)

_holdem = game("holdem")
card_ids = _holdem.card_ids
card_names = _holdem.card_names
categories = _holdem.categories
describe = _holdem.describe
equity = _holdem.equity
evaluate = _holdem.evaluate
evaluate_many = _holdem.evaluate_many
outs = _holdem.outs
parse_range = _holdem.parse_range
showdown = _holdem.showdown
tally = _holdem.tally
