"""The rules of Camel Cards, whose hands are ranked by type, and then card by card as written."""

from lookup._cards import RANKS
from tablegen._rules.poker import SETS, set_in

CAMEL_TYPES = tuple(SETS.values())  # The weakest comes first.
JOKER = "J"


def card_order(jokers: bool) -> str:
    """Return the cards, weakest first. A joker is the weakest card of all."""
    if jokers:
        return JOKER + RANKS.replace(JOKER, "")
    return RANKS


def hand_type(hand: str) -> int:
    """Return the place of the hand's type in CAMEL_TYPES."""
    return CAMEL_TYPES.index(set_in(hand))


def joker_becomes(hand: str) -> str:
    """Return the highest card that gives the hand its best type, in place of its jokers.

    One card serves for all of them, since jokers never gain by becoming different cards.
    """

    def type_with(card: str) -> int:
        return hand_type(hand.replace(JOKER, card))

    return max(reversed(RANKS), key=type_with)
