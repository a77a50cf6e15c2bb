import inspect
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from lookup import ENGINE, InputError, poker
from tests.helpers import (
    NAMES,
    counts_by_category,
    five_card_classes,
    random_hands,
    scaled,
    weighted_hands,
)

# Published counts, weakest category first.
CLASSES = {
    5: [1277, 2860, 858, 858, 10, 1277, 156, 156, 10],
    7: [407, 1470, 763, 575, 10, 1277, 156, 156, 10],
}
HANDS = {
    5: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40],
    7: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584],
}
hands = st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_entry_against_phevaluator_and_the_published_counts(size):
    by_strength = Counter()
    for hand, ways in weighted_hands(size):
        strength = poker.evaluate(hand)
        assert strength == 7463 - evaluate_cards(*hand)
        by_strength[strength] += ways
    assert by_strength.total() == comb(52, size)
    if size in HANDS:
        assert counts_by_category(poker, by_strength) == [CLASSES[size], HANDS[size]]


@pytest.mark.once
@pytest.mark.skipif(ENGINE != "native", reason="133 million hands need the native engine")
def test_all_seven_card_hands_one_by_one():
    # Descending, so that the hands out of the lowest n cards are a suffix.
    fives = np.fromiter(combinations(range(49, -1, -1), 5), np.dtype((np.uint8, 5)))
    counts = np.zeros(7463, np.int64)
    for low, high in combinations(range(5, 52), 2):
        counts += np.bincount(poker.evaluate_many(fives[-comb(low, 5) :], [low, high]), None, 7463)
    by_strength = {strength: int(count) for strength, count in enumerate(counts) if count}
    assert counts_by_category(poker, by_strength) == [CLASSES[7], HANDS[7]]


def test_random_hands_against_phevaluator():
    for hand in random_hands(scaled(50_000), 7):
        assert poker.evaluate([NAMES[card] for card in hand]) == 7463 - evaluate_cards(*hand)


def test_a_in_order_of_hands():
    in_order = [
        "7c 5d 4h 3s 2c",
        "Qc Kd Ah 2s 3c",  # straights do not wrap
        "2c 2d 3h 4s 5c",
        "Ac Ad Kh Qs Jc",
        "3c 3d 2h 2s 4c",
        "2c 2d 2h 3s 4c",
        "Ah 2c 3d 4s 5h",
        "2c 3d 4h 5s 6c",
        "Ac Kd Qh Js Tc",
        "7c 5c 4c 3c 2c",
        "2c 2d 2h 3s 3c",
        "2c 2d 2h 2s 3c",
        "Ac 2c 3c 4c 5c",
        "As Ks Qs Js Ts",
    ]
    strengths = list(map(poker.evaluate, in_order))
    assert strengths == sorted(set(strengths))
    assert (strengths[0], strengths[-1]) == (1, 7462)
    assert {poker.evaluate(hand) for hand in five_card_classes()} == set(range(1, 7463))


@given(hands, st.permutations(range(4)), st.randoms(), st.integers(0, 7))
def test_order_suits_and_the_split_into_board_change_nothing(hand, suits, rng, split):
    other = [card - card % 4 + suits[card % 4] for card in rng.sample(hand, len(hand))]
    split -= (split, len(hand)) == (4, 7)  # that is the shape of Omaha
    assert poker.evaluate(other[:split], other[split:]) == poker.evaluate(hand)
    assert poker.evaluate(other[:split], board=other[split:]) == poker.evaluate(cards=hand)


@given(hands)
def test_a_long_hand_is_the_best_of_its_fives(hand):
    assert poker.evaluate(hand) == max(map(poker.evaluate, combinations(hand, 5)))


def test_the_uci_poker_hands(corpus):
    rows = (corpus / "poker-hand-training-true.data").read_text().split()
    assert len(rows) == 25_010
    for row in rows:
        *numbers, label = map(int, row.split(","))
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        strength = poker.evaluate([4 * ((rank - 2) % 13) + suit - 1 for suit, rank in pairs])
        assert poker.categories([strength])[0] + (strength == 7462) == label


@pytest.mark.parametrize(
    "cards",
    [
        *(
            "As Ks Qs Js Ts",
            "AS KS QS JS 10S",
            "asksqsjs10s",
            "as,ks;qs|js\tts",
            "As\xa0KsQs\nJs Ts",
        ),
        *(
            "A♠ K♠ Q♠ J♠ 10♠",
            "A♤K♤Q♤J♤T♤",
            "A♠\ufe0f K♠\ufe0fQ♠\ufe0f Js Ts",
            "[[As Ks] (Qs Js Ts)]",
        ),
        *("['As', 'Ks', 'Qs', 'Js', 'Ts']", ["AsKs", "Qs", " Js ", "10s"], (51, "Ks", 43, 39, 35)),
        *(range(35, 52, 4), {51, 47, 43, 39, 35}, np.arange(35, 52, 4), np.array(NAMES[35::4])),
        list(np.arange(35, 52, 4, dtype=np.uint8)),
    ],
    ids=str,
)
def test_spellings(cards):
    assert poker.evaluate(cards) == 7462
    assert sorted(poker.card_ids(cards)) == [35, 39, 43, 47, 51]
    assert set(poker.card_names(cards)) == {"As", "Ks", "Qs", "Js", "Ts"}


def test_ids_and_suit_symbols():
    assert poker.card_names(range(52)) == NAMES
    assert poker.card_names("2♣ 3♦ 4♥ 5♧ 6♢ 7♡") == ["2c", "3d", "4h", "5c", "6d", "7h"]


PATHS = {
    "evaluate": poker.evaluate,
    "describe": poker.describe,
    "split": lambda cards: poker.evaluate(cards[:1], cards[1:]),
    "many": lambda cards: poker.evaluate_many([cards]),
    "showdown": lambda cards: poker.showdown([cards], one_deck=False),
    "card_ids": poker.card_ids,
    "equity": lambda cards: poker.equity([cards[:2], "random"], cards[2:]),
    "outs": lambda cards: poker.outs([cards[:2], "8c 8d"], cards[2:]),
}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("first", "named"),
    [
        *(("As", "As"), (51, "As"), (52, "52"), (-1, "-1"), (1000, "1000"), (256, "256")),
        *((2**64, str(2**64)), (253, "253"), ("Jk", "Jk"), ("1s", "1s"), ("Ax", "Ax"), ("", "''")),
        *(("10", "10"), ("Asx", "Asx"), ("2c\0", r"2c\\x00"), ("\ud800c", r"\\ud800c")),
    ],
    ids=ascii,
)
def test_every_path_refuses_a_bad_card(path, first, named):
    rest = ["As", "Kd", "7c", "2h"]
    for cards in ([first, *rest], [first, *map(NAMES.index, rest)]):
        with pytest.raises(InputError, match=named):
            PATHS[path](cards)


@pytest.mark.parametrize("count", [0, 4, 8, 52])
def test_wrong_sizes(count):
    for cards in (list(range(count)), " ".join(NAMES[:count])):
        with pytest.raises(InputError, match=f"5 to 7 cards, found {count}"):
            poker.evaluate(cards)


@pytest.mark.parametrize(
    "cards", [None, 5, [0.0, 4, 8, 12, 20], [True, 4, 8, 12, 20], [None] * 5, [[0]] * 5, np.ones(5)]
)
def test_wrong_types(cards):
    with pytest.raises(TypeError):
        poker.evaluate(cards)


def test_labels_are_not_read_as_ids():
    class Frame(list):
        ndim = 2

    for cards in (dict.fromkeys(range(7), "As"), Frame(range(7))):
        with pytest.raises(TypeError):
            poker.evaluate(cards)


def test_wrong_arguments():
    hand = "As Ks Qs Js Ts"
    for arguments, keywords in [((), {}), ((hand, (), ()), {}), ((hand,), {"bord": ()})]:
        with pytest.raises(TypeError, match="evaluate"):
            poker.evaluate(*arguments, **keywords)
    assert list(inspect.signature(poker.evaluate).parameters) == ["cards", "board"]


def test_the_module_is_its_default_game():
    game = poker.game("holdem")
    for name in set(poker.__all__) - {"game", "Game", "GAMES"}:
        assert getattr(poker, name) == getattr(game, name)
