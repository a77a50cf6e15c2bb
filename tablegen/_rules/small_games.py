"""Three-card poker, poker dice and video poker, which are declared just as a user's game is.

Every judge here gets its ranks or faces highest first.
"""

from collections import Counter
from functools import partial

from lookup._cards import RANKS
from tablegen._rules.poker import ACE, LOW_ACE, set_in
from tablegen._rules.user_games import CardRules, DiceRules
from tablegen._rules.verdicts import Dice, Ranks, Verdict

TWO = RANKS.index("2")
THREE = RANKS.index("3")
TEN = RANKS.index("T")
JACK = RANKS.index("J")

# Each game's categories are listed weakest first.
THREE_CARD = ("high card", "pair", "flush", "straight", "three of a kind", "straight flush")
POKER_DICE = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "full house",
    "four of a kind",
    "five of a kind",
)
FACE_LETTERS = {"poker-dice": "9TJQKA"}  # These cards are printed on the dice.


def three_card(ranks: Ranks, suited: bool) -> Verdict:
    if ranks == (ACE, THREE, TWO):
        ranks = (THREE, TWO, LOW_ACE)
    high, middle, low = ranks

    if high == middle + 1 == low + 2:
        category = "straight flush" if suited else "straight"
    elif high == low:
        category = "three of a kind"
    elif middle in (high, low):
        category = "pair"
    else:
        category = "flush" if suited else "high card"

    # The middle card is always one of the pair, whose rank counts before the kicker.
    tie_breakers = (middle, high, low) if category == "pair" else ranks
    return category, (THREE_CARD.index(category), tie_breakers)


def poker_dice(roll: Dice) -> Verdict:
    # The largest group comes first. Groups of one size keep their order, which is highest first.
    faces = tuple(face for face, _ in Counter(roll).most_common())
    is_straight = len(faces) == 5 and max(roll) - min(roll) == 4
    category = "straight" if is_straight else set_in(roll)
    return category, (POKER_DICE.index(category), faces)


# A pay table of video poker gives the points of each category, best first.
JACKS_OR_BETTER = {
    "royal flush": 800,
    "straight flush": 50,
    "four of a kind": 25,
    "full house": 9,
    "flush": 6,
    "straight": 4,
    "three of a kind": 3,
    "two pair": 2,
    "jacks or better": 1,
    "nothing": 0,
}
DEUCES_WILD = {
    "royal flush": 800,
    "four deuces": 200,
    "wild royal flush": 25,
    "five of a kind": 15,
    "straight flush": 9,
    "four of a kind": 5,
    "full house": 3,
    "flush": 2,
    "straight": 2,
    "three of a kind": 1,
    "nothing": 0,
}


def video_poker(pay_table: dict[str, int], ranks: Ranks, suited: bool) -> Verdict:
    """Judge a hand as the best category of the pay table that its cards can be.

    `ranks` leaves out the wild cards. A test below may also pass for a better hand, as that of
    a full house does for four of a kind, since the better category is tried first.
    """
    wilds = 5 - len(ranks)
    counts = Counter(ranks)
    commonest_rank, copies = counts.most_common(1)[0]
    straight = copies == 1 and _fit_in_a_straight(ranks)
    royal = straight and suited and min(ranks) >= TEN

    can_be = {
        "royal flush": royal and not wilds,
        "four deuces": wilds == 4,
        "wild royal flush": royal,
        "five of a kind": copies + wilds == 5,
        "straight flush": straight and suited,
        "four of a kind": copies + wilds == 4,
        "full house": len(counts) == 2,
        "flush": suited,
        "straight": straight,
        "three of a kind": copies + wilds == 3,
        "two pair": len(counts) == 3,
        "jacks or better": copies == 2 and commonest_rank >= JACK,
        "nothing": True,
    }
    category = next(category for category in pay_table if can_be[category])
    place = list(pay_table).index(category)
    return category, -place, pay_table[category]


def _fit_in_a_straight(ranks: Ranks) -> bool:
    """Return whether the ranks lie within five in a row, with the ace either high or low."""
    ace_low = [LOW_ACE if rank == ACE else rank for rank in ranks]
    return max(ranks) - min(ranks) < 5 or max(ace_low) - min(ace_low) < 5


SMALL_GAMES: tuple[CardRules | DiceRules, ...] = (
    CardRules("three-card", three_card, cards=3),
    DiceRules("poker-dice", poker_dice, dice=5),
    CardRules("jacks-or-better", partial(video_poker, JACKS_OR_BETTER)),
    CardRules("deuces-wild", partial(video_poker, DEUCES_WILD), wild="2"),
)
