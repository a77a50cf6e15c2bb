"""Games of a user's own, and the slow, plain way to rank by them."""

from collections import Counter
from itertools import combinations

from tablegen import CardRules, DiceRules

HOSTILE = "=1+1 */ \"'\n\x1b[31m<b>, é"


def by_sets(ranks, suited):
    sizes = sorted(Counter(ranks).values(), reverse=True)
    name = (
        "flush" if suited and len(ranks) > 1 else "pair" if sizes[0] == 2 else f"{sizes[0]}, alike"
    )
    return name, (name == "flush", sizes, ranks)


def flush_harms(ranks, suited):
    return "suited" if suited else HOSTILE, [not suited, sum(ranks)]


def baccarat(ranks, suited):
    """It ignores suits, and its categories take turns along the scale."""
    total = sum(rank + 2 for rank in ranks) % 10
    return ("even", "odd")[total % 2], total


def total(roll):
    return "alike" if len(set(roll)) == 1 else HOSTILE, (len(set(roll)) == 1, sum(roll))


CARD_GAMES = [
    CardRules("one-of-three", by_sets, cards=1, best_of=3),
    CardRules("two", by_sets, cards=2),
    CardRules("two-of-seven", by_sets, cards=2, best_of=7, ranks="2357JQKA"),
    CardRules("three-of-seven", by_sets, cards=3, best_of=7, ranks="789TJQKA"),
    CardRules("four-of-six", by_sets, cards=4, best_of=6, ranks="789TJQKA"),
    CardRules("five-of-seven", by_sets, best_of=7, ranks="789TJQKA"),
    CardRules("harm-3", flush_harms, cards=3, best_of=7, ranks="234567"),
    CardRules("harm-5", flush_harms, best_of=7, ranks="2345678"),
    CardRules("harm-2", flush_harms, cards=2),
    CardRules("baccarat", baccarat, cards=3, best_of=7, ranks="23456789"),
    CardRules("aces", by_sets, cards=2, ranks="A"),
]
DICE_GAMES = [
    DiceRules(f"d{dice}-{faces}", total, dice=dice, faces=faces)
    for dice, faces in ((1, 2), (1, 12), (2, 12), (3, 6), (4, 9), (3, 10), (8, 2), (8, 4))
]


def deck_of(rules):
    return [card for card in range(52) if "23456789TJQKA"[card // 4] in rules.ranks] + list(
        range(52, 52 + rules.jokers)
    )


def best_verdict(rules, cards):
    def naturals(chosen):
        return [
            card for card in chosen if card < 52 and "23456789TJQKA"[card // 4] not in rules.wild
        ]

    verdicts = (
        rules.judge(
            tuple(sorted((card // 4 for card in chosen), reverse=True)),
            len({card % 4 for card in chosen}) <= 1,
        )
        for chosen in map(naturals, combinations(cards, rules.cards))
    )
    return max(verdicts, key=lambda verdict: verdict[1])


def with_wilds(ranks, suited):
    """Wild cards join the largest set, but cost a point each."""
    name, key = by_sets(ranks or (0,), suited)
    most = max(Counter(ranks).values(), default=0) - len(ranks)
    return name, (name == "flush", most, len(ranks), key), 10 + most + len(ranks) + 7 * key[0]


def wild_flush_harms(ranks, suited):
    return "suited" if suited else "mixed", [not suited, sum(ranks) % 7, -len(ranks)]


WILD_GAMES = [
    CardRules("wild-five", with_wilds, ranks="2JQKA", wild="2", jokers=2),
    CardRules("wild-three", with_wilds, cards=3, best_of=7, ranks="789TJ", wild="7", jokers=1),
    CardRules("wild-two", with_wilds, cards=2, best_of=4, ranks="789TJ", jokers=3),
    CardRules("wild-harm", wild_flush_harms, cards=4, best_of=6, ranks="23456", wild="4", jokers=1),
]
