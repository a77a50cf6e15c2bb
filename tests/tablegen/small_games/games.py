"""Games with arbitrary judges, and real deals to ask them about."""

import random
import zlib
from types import SimpleNamespace

from tablegen import Cards, Dice, Rules
from tests.helpers import NAMES

TEXTS = ["", "plain", '=1+1; "</script>" \\ ??/ é\n']


def noise(*seen):
    return zlib.crc32(repr(seen).encode())


def arbitrary_judge(suits_matter):
    """It depends on all that it may see, and on nothing else."""

    def judge(hand, shared=()):
        pieces = hand + shared
        seen = [len(hand), *[getattr(piece, "rank", piece) for piece in pieces]]
        if suits_matter == "by name":
            seen += [card.suit for card in pieces]
        if suits_matter == "when equal":
            seen += [one.suit == other.suit for one in pieces for other in pieces]
        number = noise(*seen)
        if number % 7 == 0:
            return None
        points = [-(2**31), -1, 0, 2**31 - 1][number % 4]
        return {
            "key": [number % 11],
            "points": points,
            "int": number % 5 == 0,
            "text": TEXTS[number % 3],
        }

    return judge


def game_of(number, deck, **sizes):
    judge = arbitrary_judge(getattr(deck, "suits_matter", "never"))
    return Rules(f"arbitrary-{number}", judge, deck, **sizes)


GAMES = [
    game_of(0, Cards("A2K", "shd"), hand=[1, 3], shared=1),
    game_of(1, Cards("9T32", suits_matter="when equal"), hand=3, shared=2),
    game_of(2, Cards("QJ", "hc", copies=3), hand=[2, 4], shared=1),
    game_of(3, Cards("5A8", copies=2, suits_matter="when equal"), hand=4),
    game_of(4, Cards("KA7", "ds", copies=2, suits_matter="never"), hand=range(1, 6), shared=1),
    game_of(5, Dice(), hand=[2, 5]),
    game_of(6, Dice(20), hand=2, shared=1),
]


def shoe_of(rules):
    """Every piece that may be dealt, as its id and as a judge sees it."""
    deck = rules.deck
    if isinstance(deck, Dice):
        return [(face, face) for face in range(1, deck.faces + 1)]
    return [
        (NAMES.index(rank + suit), SimpleNamespace(rank=rank, suit=suit))
        for rank in deck.ranks
        for suit in deck.suits
        for _ in range(deck.copies)
    ]


def sizes_of(rules):
    return (rules.hand,) if isinstance(rules.hand, int) else rules.hand


def ask_directly(rules, hand, shared):
    """The judge's own answer about some places in the shoe, which is in rising order."""
    shoe = shoe_of(rules)
    groups = [tuple(shoe[place][1] for place in sorted(each)[::-1]) for each in (hand, shared)]
    return rules.judge(*groups)


def random_deals(rules, count):
    """Each is the ids of a hand, those that are shared, and the judge's answer."""
    rng = random.Random(rules.name)
    shoe = shoe_of(rules)
    draw = rng.choices if isinstance(rules.deck, Dice) else rng.sample
    deals = []
    for _ in range(count):
        size = rng.choice(sizes_of(rules))
        places = draw(range(len(shoe)), k=size + rules.shared)
        ids = [shoe[place][0] for place in places]
        deals.append((ids[:size], ids[size:], ask_directly(rules, places[:size], places[size:])))
    return deals


def fields_of(answer):
    return answer and {name: value for name, value in answer.items() if name != "key"}
