"""The shipped games of poker: each one's ranking, and which cards a player may choose."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tablegen._rules.poker import CATEGORIES, Badugi, FiveCards, Ranking, categories_in_play


class Span(NamedTuple):
    """How many cards are allowed."""

    fewest: int
    most: int


class Deal(NamedTuple):
    """The numbers of cards with which a game is usually dealt."""

    in_hand: int
    on_board: int = 0


ANY_NUMBER = Span(0, 7)
FIVE_TO_SEVEN = Span(5, 7)
HOLDEM_DEAL = Deal(2, on_board=5)


@dataclass(frozen=True)
class Variant:
    """One game of poker. The defaults are those of hold'em."""

    name: str
    ranking: Ranking | str  # Text names the variant whose ranking this one borrows.
    low: str | None = None  # This variant's ranking takes the other half of the pot.
    choice: Literal["any-five", "two-and-three", "different-suits"] = "any-five"
    hand: Span = ANY_NUMBER
    board: Span = ANY_NUMBER
    total: Span = FIVE_TO_SEVEN
    deals: tuple[Deal, ...] = (HOLDEM_DEAL, Deal(5))


STUD_DEALS = (Deal(7),)
ACE_TO_FIVE = FiveCards(
    categories=categories_in_play(straights=False, flushes=False),
    ace="low",
    wins="low",
    straights=False,
    flushes=False,
)
DEUCE_TO_SEVEN = FiveCards(ace="high", wins="low")
SHORT_DECK = FiveCards(
    ranks="6789TJQKA",
    categories=(
        "straight flush",
        "four of a kind",
        "flush",
        "full house",
        "straight",
        "three of a kind",
        "two pair",
        "pair",
        "high card",
    ),
)

HOLDEM = Variant("holdem", FiveCards())
OMAHA = Variant(
    "omaha",
    "holdem",
    choice="two-and-three",
    hand=Span(4, 6),
    board=Span(3, 5),
    total=Span(7, 11),
    deals=(Deal(4, on_board=5), Deal(5, on_board=5), Deal(6, on_board=5)),
)
ANY_SIZE = Variant(
    "any-size",
    FiveCards(),
    total=Span(1, 7),
    deals=(HOLDEM_DEAL, *[Deal(size) for size in range(1, 8)]),
)

# A new game must also be named in UNRESERVED_GAMES, in lookup/_tables/shipped.py.
VARIANTS = (
    HOLDEM,
    OMAHA,
    replace(OMAHA, name="omaha-hi-lo", low="eight-or-better"),
    Variant("stud-hi-lo", "holdem", low="eight-or-better", deals=STUD_DEALS),
    Variant("short-deck", SHORT_DECK),
    Variant("razz", ACE_TO_FIVE, deals=STUD_DEALS),
    Variant("deuce-seven", DEUCE_TO_SEVEN, total=Span(5, 5), deals=(Deal(5),)),
    Variant("badugi", Badugi(), choice="different-suits", total=Span(4, 4), deals=(Deal(4),)),
    ANY_SIZE,
    Variant("stud", "holdem", deals=STUD_DEALS),
    Variant("five-card", "holdem", total=Span(5, 5), deals=(Deal(5),)),
    # These tables serve other games, and are not played under their own names.
    Variant("eight-or-better", replace(ACE_TO_FIVE, qualifier="8")),
    Variant("wild", FiveCards(categories=("five of a kind", *CATEGORIES), wild=True)),
)
