"""Shipped games that are declared just as a user's would be."""

from collections import Counter

from tablegen._rules.protocol import CardRules, Dice, DiceRules, Ranks, Verdict

THREE_CARD = ("high card", "pair", "flush", "straight", "three of a kind", "straight flush")
POKER_DICE = {  # by the sizes of the groups, weakest first
    (1, 1, 1, 1, 1): "high card",
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two pair",
    (3, 1, 1): "three of a kind",
    (): "straight",
    (3, 2): "full house",
    (4, 1): "four of a kind",
    (5,): "five of a kind",
}


def three_card(ranks: Ranks, suited: bool) -> Verdict:
    high, middle, low = (1, 0, -1) if ranks == (12, 1, 0) else ranks
    if high == middle + 1 == low + 2:
        category = "straight flush" if suited else "straight"
    elif middle in (high, low):
        category = "three of a kind" if high == low else "pair"
    else:
        category = "flush" if suited else "high card"
    pair_first = (middle, high, low) if category == "pair" else (high, middle, low)
    return category, (THREE_CARD.index(category), pair_first)


def poker_dice(roll: Dice) -> Verdict:
    faces, sizes = zip(*Counter(roll).most_common(), strict=True)  # equal groups keep their order
    shape = () if len(faces) == 5 and roll[0] - roll[4] == 4 else sizes
    return POKER_DICE[shape], (list(POKER_DICE).index(shape), faces)


FACE_LETTERS = {"poker-dice": "9TJQKA"}  # the cards that are printed on the dice

SMALL_GAMES: tuple[CardRules | DiceRules, ...] = (
    CardRules("three-card", three_card, cards=3),
    DiceRules("poker-dice", poker_dice, dice=5),
)
