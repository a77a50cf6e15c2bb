"""The rules of 421, three-card poker, poker dice, video poker and Camel Cards."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations_with_replacement, permutations
from typing import Literal

from lookup._cards import RANKS
from lookup._errors import InputError
from lookup._wording import quote, word_list
from tablegen._rules import CardRules, Dice, DiceRules, Ranks, Verdict
from tablegen._rules.poker import ACE, SETS, set_in

Points = int | Literal["face"]  # "face" scores the highest die
Patterns = tuple[str, ...]

ROLLS: list[Dice] = list(combinations_with_replacement((6, 5, 4, 3, 2, 1), 3))
COMBINATIONS: dict[str, tuple[Patterns, Points]] = {  # best first
    "421": (("421",), 10),
    "three aces": (("111",), 7),
    "two aces": (("x11",), "face"),
    "three of a kind": (("xxx",), "face"),
    "straight": (("654", "543", "432", "321"), 2),
    "other": (("???",), 1),
}
PATTERNS = {name: patterns for name, (patterns, _) in COMBINATIONS.items()}
POINTS = {name: points for name, (_, points) in COMBINATIONS.items()}


@dataclass(frozen=True)
class DiceGame:
    """421. A combination is a list of patterns, and a roll belongs to the narrowest."""

    name: str
    combinations: tuple[str, ...] = tuple(PATTERNS)  # best first
    patterns: dict[str, Patterns] = field(default_factory=PATTERNS.copy)
    points: dict[str, Points] = field(default_factory=POINTS.copy)
    rank_by: Literal["points", "combination"] = "points"
    last: tuple[str, ...] = ()  # below all the others, whatever their points
    dice: int = 3
    faces: int = 6

    def judge(self, roll: Dice) -> Verdict:
        name = self.combination(roll)
        order = self.worth(roll), -self.combinations.index(name)
        first, *others = self.patterns[name]
        letters = () if others else matches(first)[roll]
        step = 1 if self.rank_by == "points" else -1
        return name, (name not in self.last, order[::step], letters, roll), self.worth(roll)

    def worth(self, roll: Dice) -> int:
        points = self.points[self.combination(roll)]
        return roll[0] if points == "face" else points

    def combination(self, roll: Dice) -> str:
        rolls = {name: rolls_of(self.patterns[name]) for name in self.combinations}
        fitting = {name: own for name, own in rolls.items() if roll in own}
        for name, own in fitting.items():
            if all(own < wider for other, wider in fitting.items() if other != name):
                return name
        text = "".join(map(str, roll))
        rivals = [name for name in fitting if not any(map(fitting[name].__gt__, fitting.values()))]
        problem = "is in no combination: add one, or 'other'"
        if rivals:
            remedy = "leave it out of one, or give it a combination of its own"
            problem = f"could be {word_list(map(quote, rivals))}: {remedy}"
        raise InputError(f"the roll {text} {problem}", token=text)


@cache
def matches(pattern: str) -> dict[Dice, Dice]:
    """The rolls that fit, in any order, and the faces of their letters.

    A digit is that face, and ? is any. A letter is a face that no other letter or digit has.
    """
    found: dict[Dice, Dice] = {}
    for roll in ROLLS:
        for dice in permutations(roll):
            pairs = dict.fromkeys(two for two in zip(pattern, dice, strict=True) if two[0] != "?")
            one_to_one = len(pairs) == len(dict(list(pairs))) == len({face for _, face in pairs})
            if one_to_one and all(mark == str(face) for mark, face in pairs if mark.isdigit()):
                found.setdefault(roll, tuple(face for mark, face in pairs if mark.isalpha()))
    return found


@cache
def rolls_of(patterns: Patterns) -> frozenset[Dice]:
    return frozenset().union(*map(matches, patterns))


STANDARD = DiceGame("421")

THREE_CARD = ("high card", "pair", "flush", "straight", "three of a kind", "straight flush")
CAMEL_TYPES = tuple(SETS.values())
POKER_DICE = (*CAMEL_TYPES[:4], "straight", *CAMEL_TYPES[4:])
FACE_LETTERS = {"poker-dice": "9TJQKA"}  # the cards that are printed on the dice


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
    faces = tuple(face for face, _ in Counter(roll).most_common())  # equal groups keep their order
    category = "straight" if len(faces) == 5 and roll[0] - roll[4] == 4 else set_in(roll)
    return category, (POKER_DICE.index(category), faces)


TEN, JACK = 8, 9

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


def paid(pays: dict[str, int], ranks: Ranks, suited: bool) -> Verdict:
    """The best category that the game pays for, out of those that the cards can be."""
    wilds, counts = 5 - len(ranks), Counter(ranks)
    (commonest, size), *_ = counts.most_common()
    ace_low = [-1 if rank == ACE else rank for rank in ranks]
    straight = size == 1 and any(max(run) - min(run) < 5 for run in (ranks, ace_low))
    royal = straight and suited and min(ranks) >= TEN
    fits = {
        "royal flush": royal and not wilds,
        "four deuces": wilds == 4,
        "wild royal flush": royal,
        "five of a kind": size + wilds == 5,
        "straight flush": straight and suited,
        "four of a kind": size + wilds == 4,
        "full house": len(counts) == 2,
        "flush": suited,
        "straight": straight,
        "three of a kind": size + wilds == 3,
        "two pair": len(counts) == 3,
        "jacks or better": size == 2 and commonest >= JACK,
        "nothing": True,
    }
    place, category = next(each for each in enumerate(pays) if fits[each[1]])
    return category, -place, pays[category]


SMALL_GAMES: tuple[CardRules | DiceRules, ...] = (
    CardRules("three-card", three_card, cards=3),
    DiceRules("poker-dice", poker_dice, dice=5),
    CardRules("jacks-or-better", partial(paid, JACKS_OR_BETTER)),
    CardRules("deuces-wild", partial(paid, DEUCES_WILD), wild="2"),
)


JOKER = "J"


def card_order(jokers: bool) -> str:
    """Weakest first."""
    return JOKER + RANKS.replace(JOKER, "") if jokers else RANKS


def hand_type(hand: str) -> int:
    return CAMEL_TYPES.index(set_in(hand))


def joker_becomes(hand: str) -> str:
    """The highest card that gives the best type. Jokers never gain by differing."""
    return max(reversed(RANKS), key=lambda card: hand_type(hand.replace(JOKER, card)))
