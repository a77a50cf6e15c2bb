"""A slow evaluator, written from the rules. It shares nothing with the generator."""

from functools import cache, lru_cache, partial
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from tests.helpers import RANKS

ORDER = (
    *("five of a kind", "straight flush", "four of a kind", "full house", "flush", "straight"),
    *("three of a kind", "two pair", "pair", "high card"),
)
# By the number of ways to pick two equal cards.
SETS = {
    **{0: "high card", 1: "pair", 2: "two pair", 3: "three of a kind"},
    **{4: "full house", 6: "four of a kind", 10: "five of a kind"},
}


class Rules(NamedTuple):
    ranks: str = RANKS
    categories: tuple = ORDER
    ace: str = "both"
    wins: str = "high"
    straights: bool = True
    flushes: bool = True
    only: str = ""  # a hand counts only as five different ranks out of these


RAZZ = Rules(ace="low", wins="low", straights=False, flushes=False)
RULES = {
    "holdem": Rules(),
    "short-deck": Rules("6789TJQKA", (*ORDER[:3], "flush", "full house", *ORDER[5:])),
    "razz": RAZZ,
    "eight-or-better": RAZZ._replace(only="A2345678"),
}


@cache
def _key(rules, letters, suited):
    if rules.only and len(set(letters) & set(rules.only)) < 5:
        return (0,)
    ace, others = "A" * ("A" in rules.ranks), rules.ranks.replace("A", "")
    in_order = {"high": others + ace, "low": ace + others, "both": ace + others + ace}[rules.ace]
    runs = [
        at for at in range(len(in_order) - 4) if sorted(in_order[at : at + 5]) == sorted(letters)
    ]
    straight, flush = rules.straights and runs, rules.flushes and suited
    name = " ".join(["straight"] * bool(straight) + ["flush"] * flush)
    name = name or SETS[sum(one == other for one, other in combinations(letters, 2))]
    groups = sorted(
        ((letters.count(rank), in_order.rindex(rank)) for rank in letters), reverse=True
    )
    heights = [max(runs)] if straight else [height for _, height in groups]
    sign = 1 if rules.wins == "high" else -1
    return (1, -sign * rules.categories.index(name), *(sign * height for height in heights))


@cache
def _wild_key(rules, letters, suited):
    others = combinations_with_replacement(rules.ranks, 5 - len(letters))
    hands = (tuple(sorted(letters + more)) for more in others)
    return max(_key(rules, hand, suited and len(set(hand)) == 5) for hand in hands)


def five_card_key(rules, five, wild=()):
    naturals = [card for card in five if card not in wild]
    letters = tuple(sorted(RANKS[card // 4] for card in naturals))
    return _wild_key(rules, letters, len({card % 4 for card in naturals}) <= 1)


@lru_cache(1)
def _remembered_keys(rules, wild):
    return cache(partial(five_card_key, rules, wild=wild))


def plain_key(rules, cards, wild=()):
    return max(map(_remembered_keys(rules, frozenset(wild)), combinations(cards, 5)))


def plain_omaha_key(rules, hand, board):
    fives = (two + three for two in combinations(hand, 2) for three in combinations(board, 3))
    return max(five_card_key(rules, five) for five in fives)
