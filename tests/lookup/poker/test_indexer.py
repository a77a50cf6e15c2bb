"""The indexer, against Waugh's published counts and whole small spaces."""

import pickle
import random
from collections import Counter
from itertools import accumulate, combinations, pairwise, permutations
from math import comb

import numpy as np
import pytest

from lookup import InputError, poker
from tests.helpers import random_hands, scaled

COUNTS = {
    (2,): 169,
    (3,): 1_755,
    (5,): 134_459,
    (2, 3): 1_286_792,
    (2, 4): 13_960_050,
    (2, 5): 123_156_254,
    (2, 3, 1, 1): 2_428_287_420,
}


def rounds_of(cards, sizes):
    return [cards[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]


def test_published_counts():
    assert {sizes: poker.indexer(*sizes).count for sizes in COUNTS} == COUNTS


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("holdem", (2,)),
        ("holdem", (3,)),
        ("holdem", (1, 2)),
        ("short-deck", (4,)),
        ("short-deck", (1, 1, 1)),
    ],
)
def test_whole_spaces(name, sizes):
    indexer, deck = poker.game(name).indexer(*sizes), range(16 * (name != "holdem"), 52)
    deals = [()]
    for size in sizes:
        deals = [
            deal + more
            for deal in deals
            for more in combinations(deck, size)
            if not {*deal} & {*more}
        ]
    counts = Counter(indexer.index_many(np.array(deals)).tolist())
    assert counts == {index: indexer.size(index) for index in range(indexer.count)}
    assert [indexer.index(*indexer.cards(at)) for at in range(indexer.count)] == sorted(counts)


@pytest.mark.once
def test_sizes_sum_to_the_number_of_deals():
    indexer = poker.indexer(2, 2)
    assert sum(map(indexer.size, range(indexer.count))) == comb(52, 2) * comb(50, 2)


def alike(rounds):
    return {
        tuple(frozenset(card - card % 4 + suits[card % 4] for card in cards) for cards in rounds)
        for suits in permutations(range(4))
    }


@pytest.mark.parametrize("sizes", [(7,), (2, 5), (2, 3, 1, 1), (4, 3), (1,) * 7])
def test_large_spaces(sizes):
    indexer, rng = poker.indexer(*sizes), random.Random(1)
    deals = [
        cards
        for deck in (range(52), range(40, 52), range(0, 52, 4))
        for cards in random_hands(scaled(200), 7, deck)
    ]
    for cards, index in zip(deals, indexer.index_many(deals), strict=True):
        others = alike(rounds_of(cards, sizes))
        assert {indexer.index(*map(list, other)) for other in others} == {index}
        assert tuple(frozenset(poker.card_ids(each)) for each in indexer.cards(index)) in others
        assert indexer.size(index) == len(others)
    for index in (0, indexer.count - 1, *(rng.randrange(indexer.count) for _ in range(300))):
        assert indexer.index(*indexer.cards(index)) == index


def test_rows_in_any_form():
    indexer, rows = pickle.loads(pickle.dumps(poker.indexer(2, 5))), np.array(random_hands(5000, 7))
    expected = indexer.index_many(rows.astype(np.uint8))
    for other in (rows, rows.astype(">i2"), np.asfortranarray(rows), rows.tolist()):
        assert np.array_equal(indexer.index_many(other, threads=2), expected)
    assert indexer.index_many(["AsKs Qh 7h 2c 3d 4d"])[0] == indexer.index("AsKs", "Qh7h2c3d4d")
    assert len(indexer.index_many([])) == len(indexer.index_many(rows[:0])) == 0
    for value in (rows[4321, 0], 52, -1, 256 + 5):
        rows[4321, 6] = value
        with pytest.raises(InputError, match="row 4321"):
            indexer.index_many(rows)


@pytest.mark.parametrize(
    "call",
    [
        lambda: poker.indexer(),
        lambda: poker.indexer(2, 0),
        lambda: poker.indexer(4, 4),
        lambda: poker.game("holdem", jokers=1).indexer(2),
        lambda: poker.indexer(2, 3).index("AsKs"),
        lambda: poker.indexer(2, 3).index("AsKsQs", "2c3c"),
        lambda: poker.indexer(2, 3).index("AsKs", "As2c3c"),
        lambda: poker.indexer(2).cards(169),
        lambda: poker.indexer(2).size(-1),
        lambda: poker.indexer(2).index_many(np.zeros((1, 3), int)),
        lambda: poker.game("short-deck").indexer(2).index_many(np.array([[0, 51]])),
    ],
)
def test_errors(call):
    with pytest.raises(InputError):
        call()
