"""What the tests share."""

import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from pathlib import Path
from typing import NamedTuple

from lookup import ENGINE, poker

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "data" / "examples"
RANKS = "23456789TJQKA"
NAMES = [rank + suit for rank in RANKS for suit in "cdhs"]

FOUR_DEALS = [
    "2C 5H AS KS 2D 4D QD KH 3S",
    "5S 6S 8H 9D 7S 8S JH TS 2H",
    "2S 2H AC AS 2C AH 9H TS 2D",
    "5S 6S 2D 4D 9S AS KD JC 9D",
]
FOUR_DEALS_RESULT = "1: 2\n2: 1\nD: 1"
FIVE_BIDS = ["32T3K 765", "T55J5 684", "KK677 28", "KTJJT 220", "QQQJA 483"]


class Run(NamedTuple):
    status: int
    out: str
    err: str


def run_python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    return Run(done.returncode, done.stdout, done.stderr)


def scaled(count):
    """Fewer random cases for the slower engine, and for a brief run under emulation."""
    from hypothesis import settings  # the benchmarks use this file, and do without it

    is_brief = settings.get_current_profile_name() == "brief"
    return count if ENGINE == "native" and not is_brief else max(1, count // 10)


def random_hands(count, size, deck=range(52)):
    rng = random.Random(f"{count} {size}")
    return [rng.sample(deck, size) for _ in range(count)]


def ids(text):
    return [NAMES.index(name) for name in text.split()]


def assert_same_order(ours, theirs):
    """Two lists of keys order their items alike, ties included."""
    pairs = sorted(zip(ours, theirs, strict=True), key=lambda pair: pair[0])
    assert len(pairs) > 1
    for (a, x), (b, y) in pairwise(pairs):
        assert x == y if a == b else x < y, (a, b, x, y)


def five_card_classes(ranks=range(13)):
    """One hand for every choice of ranks, and one more for each flush."""
    for chosen in combinations_with_replacement(ranks, 5):
        if len(set(chosen)) > 1:
            yield [4 * rank + index % 4 for index, rank in enumerate(chosen)]
        if len(set(chosen)) == 5:
            yield [4 * rank for rank in chosen]


def weighted_hands(size, ranks=range(13)):
    """One hand for each choice of ranks and of those in a flush, and how many it stands for."""
    for chosen in combinations_with_replacement(ranks, size):
        counts = Counter(chosen)
        if max(counts.values()) > 4:
            continue
        plain = prod(comb(4, count) for count in counts.values())
        for length in range(5, len(counts) + 1):
            for flush in combinations(counts, length):
                rest = {rank: count - (rank in flush) for rank, count in counts.items()}
                ways = 4 * prod(comb(3, count) for count in rest.values())
                plain -= ways
                others = [4 * rank + 1 + suit for rank in rest for suit in range(rest[rank])]
                yield [4 * rank for rank in flush] + others, ways
        yield [4 * rank + index % 4 for index, rank in enumerate(chosen)], plain


def counts_by_category(game, by_strength):
    classes, totals = Counter(), Counter()
    for strength, index in zip(by_strength, game.categories(list(by_strength)), strict=True):
        classes[game.CATEGORIES[index]] += 1
        totals[game.CATEGORIES[index]] += by_strength[strength]
    return [[counts[name] for name in poker.CATEGORIES] for counts in (classes, totals)]


class Peer:
    """A library of the extra `peers`. Without it, a test is skipped where it first needs it."""

    def __init__(self, name):
        self._name = name

    def __getattr__(self, name):
        import pytest

        if name.startswith(("_", "pytest")):  # pytest looks at every global
            raise AttributeError(name)
        return getattr(pytest.importorskip(self._name), name)
