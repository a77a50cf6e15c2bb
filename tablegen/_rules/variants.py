"""The poker games, as declarations: a ranking, and which cards may be chosen for it."""

from dataclasses import dataclass, replace
from typing import Literal

from tablegen._rules.poker import CATEGORIES, Badugi, FiveCards, Ranking, categories_in_play

Span = tuple[int, int]  # fewest and most


@dataclass(frozen=True)
class Variant:
    name: str
    ranking: Ranking | str  # its own, or the name of the variant whose table it shares
    low: str | None = None  # the variant whose ranking takes the other half of the pot
    choice: Literal["any-five", "two-and-three", "different-suits"] = "any-five"
    hand: Span = (0, 7)
    board: Span = (0, 7)
    total: Span = (5, 7)
    deals: tuple[tuple[int, int], ...] = ((2, 5), (5, 0))  # in hand, on board


STUD_DEALS = ((7, 0),)
ACE_TO_FIVE = FiveCards(
    categories=categories_in_play(straights=False, flushes=False),
    ace="low",
    wins="low",
    straights=False,
    flushes=False,
)
SHORT_DECK = FiveCards(
    ranks="6789TJQKA",
    categories=("straight flush", "four of a kind", "flush", "full house", *CATEGORIES[4:]),
)

HOLDEM = Variant("holdem", FiveCards())
OMAHA = Variant(
    "omaha",
    "holdem",
    choice="two-and-three",
    hand=(4, 6),
    board=(3, 5),
    total=(7, 11),
    deals=((4, 5), (5, 5), (6, 5)),
)

VARIANTS = (
    HOLDEM,
    OMAHA,
    replace(OMAHA, name="omaha-hi-lo", low="eight-or-better"),
    Variant("stud-hi-lo", "holdem", low="eight-or-better", deals=STUD_DEALS),
    Variant("short-deck", SHORT_DECK),
    Variant("razz", ACE_TO_FIVE, deals=STUD_DEALS),
    Variant("deuce-seven", FiveCards(ace="high", wins="low"), total=(5, 5), deals=((5, 0),)),
    Variant("badugi", Badugi(), choice="different-suits", total=(4, 4), deals=((4, 0),)),
    Variant("any-size", FiveCards(), total=(1, 7), deals=((2, 5), *((n, 0) for n in range(1, 8)))),
    Variant("stud", "holdem", deals=STUD_DEALS),
    Variant("five-card", "holdem", total=(5, 5), deals=((5, 0),)),
    # Tables that serve other games, and are not played under these names:
    Variant("eight-or-better", replace(ACE_TO_FIVE, qualifier="8")),
    Variant("wild", FiveCards(categories=("five of a kind", *CATEGORIES), wild=True)),
)
