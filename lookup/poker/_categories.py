"""The names of poker's categories. A game's table says which it has, and in what order."""

from lookup import _categories


class Category(_categories.Category):
    """The name of a kind of poker hand. It equals its text, and `<` follows its game's order."""

    __module__ = "lookup.poker.results"
    __slots__ = ()

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    STRAIGHT_FLUSH = "straight flush"
    FIVE_OF_A_KIND = "five of a kind"

    ONE_CARD = "one card"
    TWO_CARDS = "two cards"
    THREE_CARDS = "three cards"
    BADUGI = "badugi"


# Importing reads no table, so `poker.CATEGORIES` and the constants get their order from here.
_NAMES = Category._constant_names()
_FIRST_OF_BADUGI = _NAMES.index("one card")
HOLDEM_CATEGORIES = Category._of_game(_NAMES[: _NAMES.index("five of a kind")])
Category._make_constants(_NAMES[:_FIRST_OF_BADUGI])
Category._make_constants(_NAMES[_FIRST_OF_BADUGI:])
