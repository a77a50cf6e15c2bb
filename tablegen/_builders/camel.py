"""The builder of the table of Camel Cards.

It holds the type of each hand, with and without jokers. The cards break ties in the order in
which they are written, so it also holds the *digit* of each card, which is its place in the order.
"""

from array import array
from functools import cache
from itertools import combinations_with_replacement

from lookup._cards import RANKS, product_of
from tablegen._builders.card_classes import ranks_named
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import Keyed, digest, pack
from tablegen._rules.camel import CAMEL_TYPES, JOKER, card_order, hand_type, joker_becomes

HAND_SIZE = 5
FACTS = {"name": "camel", "kind": "camel", "categories": ",".join(CAMEL_TYPES), "joker": JOKER}


def _fingerprint() -> bytes:
    return digest(FACTS, _entries(), card_order(jokers=False), card_order(jokers=True))


def _build(report: Report) -> bytes:
    report("typing every hand", 0)
    sections = {"digits": _digits(jokers=False), "joker_digits": _digits(jokers=True)}
    return pack(_fingerprint(), FACTS, sections, _entries())


def _digits(jokers: bool) -> "array[int]":
    order = card_order(jokers)
    return array("B", [order.index(card) for card in RANKS])


@cache
def _entries() -> Keyed:
    types = {}
    joker_types = {}
    joker_ranks = {}
    for cards in combinations_with_replacement(RANKS, HAND_SIZE):
        hand = "".join(cards)
        key = product_of(ranks_named(hand))
        # In a hand with no joker any card would do, and the first is stored as 0.
        stand_in = joker_becomes(hand) if JOKER in hand else RANKS[0]

        types[key] = hand_type(hand)
        joker_types[key] = hand_type(hand.replace(JOKER, stand_in))
        joker_ranks[key] = RANKS.index(stand_in)

    return {
        "types": ("B", types),
        "joker_types": ("B", joker_types),
        "joker_becomes": ("B", joker_ranks),
    }


CAMEL = Recipe("camel", _fingerprint, _build)
