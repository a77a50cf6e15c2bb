"""A table answers just as its judge does, through every function."""

import pickle
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import lookup
import tablegen
from lookup import InputError, TableError, dice, poker
from tablegen import Cards, Dice, Rules
from tests.helpers import NAMES, assert_same_order
from tests.tablegen.small_games import games
from tests.tablegen.small_games.games import GAMES, fields_of, random_deals

each_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)


@cache
def opened(rules):
    return lookup.game(tablegen.encode(rules))


@each_game
def test_one_hand(rules):
    game = opened(rules)
    strengths, keys = [], []
    for hand, shared, answer in random_deals(rules, 600):
        described = game.describe(hand, shared)
        strength = game.evaluate(hand, shared=shared)
        assert game.evaluate(iter(hand), np.array(shared, int)) == strength
        if isinstance(rules.deck, Cards):
            names = [" ".join(NAMES[card] for card in group) for group in (hand, shared)]
            assert game.evaluate(*names) == strength
        if answer is None:
            assert (described, strength) == (None, 0)
            continue
        assert described.as_dict() == {"strength": strength, **fields_of(answer)}
        assert type(described.int) is bool
        strengths.append(strength)
        keys.append(answer["key"])
    assert_same_order(strengths, keys)


@each_game
@pytest.mark.parametrize("dtype", ["i1", "<i2", ">i4", "i8", list])
def test_many_hands(rules, dtype):
    game = opened(rules)
    deals = random_deals(rules, 200)
    width = max(games.sizes_of(rules)) + 1
    hands = [[-1] * (width - len(hand)) + hand for hand, _, _ in deals] + [[-1] * width]
    shared = [shared for _, shared, _ in deals] + [deals[0][1]]
    if dtype is not list:
        hands, shared = np.array(hands, dtype), np.array(shared, dtype)
    for field, missing in (("points", 7), ("int", False), ("text", "none")):
        expected = [answer[field] if answer else missing for _, _, answer in deals] + [missing]
        assert (
            list(game.evaluate_many(hands, shared, field=field, pad=-1, missing=missing))
            == expected
        )

    strengths = game.evaluate_many(hands[:-1], shared[:-1], pad=-1)
    assert list(strengths) == [game.evaluate(hand, shared) for hand, shared, _ in deals]
    illegal = list(strengths).index(0)
    with pytest.raises(InputError, match=f"row {illegal}: the hand is no legal play"):
        game.evaluate_many(hands, shared, field="points", pad=-1)
    with pytest.raises(InputError, match="row 200: expected a hand"):
        game.evaluate_many(hands, shared, pad=-1)


@each_game
@pytest.mark.parametrize(("in_hand", "dead_cards"), [(0, 0), (1, 0), (1, 2)])
def test_chances_against_every_deal(rules, in_hand, dead_cards):
    shoe = games.shoe_of(rules)
    size = games.sizes_of(rules)[-1]
    known = list(range(in_hand))
    if isinstance(rules.deck, Dice):
        dead = []
        throws = product(range(len(shoe)), repeat=size - in_hand + rules.shared)
        deals = [(throw[rules.shared :], throw[: rules.shared]) for throw in throws]
    else:
        dead = list(range(len(shoe) - dead_cards, len(shoe)))
        left = set(range(len(shoe))) - {*known, *dead}
        hands = combinations(left, size - in_hand)
        deals = [(h, s) for h in hands for s in combinations(left - set(h), rules.shared)]

    answers = Counter(
        (games.ask_directly(rules, [*known, *hand], shared) or {}).get("text")
        for hand, shared in deals
    )
    known_ids, dead_ids = ([shoe[place][0] for place in places] for places in (known, dead))
    chances = opened(rules).chances(known_ids, dead=dead_ids, field="text", size=size)
    assert chances == {text: Fraction(count, len(deals)) for text, count in answers.items()}


def test_one_set_of_shared_cards_or_one_a_row():
    game = opened(GAMES[0])
    hands = np.array([[NAMES.index("As")], [NAMES.index("Ks")]])
    expected = [game.evaluate(hand, "2h") for hand in ("As", "Ks")]
    two = NAMES.index("2h")
    for shared in ("2h", ["2h"], two, ["2h", "2h"], [two, two], np.array([two, two])):
        assert list(game.evaluate_many(hands, shared)) == expected
        assert list(game.evaluate_many(["As", "Ks"], shared)) == expected
    for shared in (["2h"] * 3, np.array([two] * 3)):
        with pytest.raises(InputError, match="one for each hand"):
            game.evaluate_many(hands, shared)


@pytest.mark.parametrize(
    ("number", "hand", "shared", "message"),
    [
        (0, "As As Kd", "2h", "the card As is repeated"),
        (0, "As", "As", "the card As is repeated"),
        (0, "Ac", "2h", "expected the suits shd"),
        (0, "Qs", "2h", "expected the ranks 2KA"),
        (0, "Xs", "2h", "'Xs' is not a card"),
        (0, [52], "2h", "out of range"),
        (0, "As Ks", "2h", "expected 1 or 3 cards, found 2"),
        (0, "As Ks Kd 2h", (), "give the 1 shared card apart"),
        (0, "As", (), "expected 1 shared card, found 0"),
        (2, "Qh Qh Qh Jc", "Qh", "the card Qh comes 4 times, but the deck has only 3"),
        (5, "71", (), "is not a roll"),
        (5, [1, 2, 3], (), "expected 2 or 5 dice, found 3"),
    ],
)
def test_bad_hands(number, hand, shared, message):
    game = opened(GAMES[number])
    for call in (game.evaluate, game.describe):
        with pytest.raises(InputError, match=message):
            call(hand, shared)
    with pytest.raises(InputError, match=f"row 0: .*{message}"):
        game.evaluate_many([hand], [shared])
    with pytest.raises(TypeError):
        game.evaluate([True, 1.0])


def test_bad_questions():
    with pytest.raises(InputError, match="give size=1 or 3"):
        opened(GAMES[0]).chances()
    with pytest.raises(InputError, match="unknown field 'pints': expected strength, points"):
        opened(GAMES[1]).chances(field="pints")
    with pytest.raises(InputError, match="dice never run out"):
        opened(GAMES[6]).chances(dead=[1])
    with pytest.raises(InputError, match="the deck has 3 left"):
        opened(GAMES[0]).chances(dead="As Ah Ad Ks Kh Kd", size=3)


def test_a_game_and_its_outcomes_pickle(tmp_path):
    (path,) = tablegen.build(GAMES[5], out=tmp_path)
    game = lookup.game(path)
    described = max(filter(None, map(game.describe, ["11", "12", "13", "66"])))
    assert pickle.loads(pickle.dumps(game)) == game
    assert pickle.loads(pickle.dumps(game.evaluate))("12") == game.evaluate(12)
    assert pickle.loads(pickle.dumps(described)) == described
    with pytest.raises(AttributeError):
        described.points = 1

    stored = pickle.dumps(game)
    tablegen.build(Rules(GAMES[5].name, lambda roll: {}, Dice(), hand=2), out=tmp_path)
    with pytest.raises(TableError, match="other rules"):
        pickle.loads(stored)


def test_any_table_opens():
    assert lookup.game("omaha") is poker.game("omaha")
    assert lookup.game("421") is dice.game("421")
    with pytest.raises(InputError, match="unknown game 'chess'"):
        lookup.game("chess")
    with pytest.raises(InputError, match=r"open it with lookup\.game"):
        poker.game(tablegen.encode(GAMES[0]))
