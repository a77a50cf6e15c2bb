"""The Camel Cards table: the type of every five cards, with and without jokers."""

from array import array
from functools import cache
from itertools import combinations_with_replacement

from lookup._cards import RANKS, product_of
from tablegen._builders import Report
from tablegen._packing.encoding import Keyed, digest, pack
from tablegen._rules import camel

FACTS = {
    "name": "camel",
    "kind": "camel",
    "categories": ",".join(camel.TYPES.values()),
    "joker": camel.JOKER,
}


def fingerprint() -> bytes:
    return digest(FACTS, _columns(), camel.card_order(False), camel.card_order(True))


def build(report: Report) -> bytes:
    report("typing every hand", 0)
    digits = {
        section: array("B", map(camel.card_order(jokers).index, RANKS))
        for section, jokers in (("digits", False), ("joker_digits", True))
    }
    return pack(fingerprint(), FACTS, digits, _columns())


@cache
def _columns() -> Keyed:
    hands = {
        product_of(map(RANKS.index, hand)): "".join(hand)
        for hand in combinations_with_replacement(RANKS, 5)
    }
    becomes = {
        key: RANKS.index(camel.joker_becomes(hand)) if camel.JOKER in hand else 0
        for key, hand in hands.items()
    }
    return {
        "types": ("B", {key: camel.hand_type(hand, False) for key, hand in hands.items()}),
        "joker_types": ("B", {key: camel.hand_type(hand, True) for key, hand in hands.items()}),
        "joker_becomes": ("B", becomes),
    }
