"""Categories compare in their game's order, and never in two orders at once."""

import copy
import io
import operator
import pickle
import re

import pytest

from lookup import InputError, camel, dice, poker
from lookup.poker.results import Category
from tests.helpers import Peer

pd = Peer("pandas")
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge]
WEAKER_AND_STRONGER = [
    (poker, ["As Ad 2c 3c 7h", "2s 4s 6s 8s Ts"]),
    (poker.game("short-deck"), ["As Ad Ac Kc Kh", "6s 7s 9s Js Ks"]),
    (poker.game("razz"), ["As Ad 2c 3c 7h", "2s 4s 6s 8s Ts"]),
    (poker.game("three-card"), ["2s 4s 6s", "2c 3d 4h"]),
    (poker.game("badugi"), ["As 2s 3c 4c", "Ks Qd Jh Tc"]),
    (poker.game("deuces-wild"), ["2s 2d As Ad Ac", "2s 2d 2c 2h 9c"]),
    (poker.game("holdem", wild="2"), ["As Ks Qs Js Ts", "3s 3d 3c 3h 2c"]),
    (dice, [654, 421]),
    (dice.game("poker-dice"), [65432, 11122]),
    (camel, ["22334", "22223"]),
]
each_game = pytest.mark.parametrize(("game", "hands"), WEAKER_AND_STRONGER)


@each_game
def test_categories_compare_in_their_games_order(game, hands):
    categories = [game.describe(hand).category for hand in hands]
    copies = [pickle.loads(pickle.dumps(categories, protocol)) for protocol in (0, 2, 5)]
    for low, high in [categories, copy.deepcopy(categories), *copies]:
        assert [compare(low, high) for compare in COMPARISONS] == [True, True, False, False]
        assert [compare(low, low) for compare in COMPARISONS] == [False, True, False, True]
        assert {str(low): 1}[low] == 1


@each_game
@pytest.mark.parametrize("compare", COMPARISONS)
def test_plain_text_is_refused_on_either_side(game, hands, compare):
    low, high = (game.describe(hand).category for hand in hands)
    for sides in [(low, str(high)), (str(low), high)]:
        with pytest.raises(TypeError, match="against the plain text"):
            compare(*sides)


@each_game
def test_the_advice_gives_the_games_order(game, hands):
    low, high = (game.describe(hand).category for hand in hands)
    with pytest.raises(TypeError) as refusal:
        operator.lt(low, str(high))
    constant = re.search(r"Category\.([A-Z_]+), from", str(refusal.value))
    if constant:
        assert low < getattr(type(low), constant[1])
    else:
        assert f"game.CATEGORIES.index('{high}')" in str(refusal.value)
        assert game.CATEGORIES.index(low) < game.CATEGORIES.index(str(high))


def test_a_constant_stands_for_its_name_in_any_game():
    flush = poker.game("short-deck").describe("6s 7s 9s Js Ks").category
    assert (flush == Category.FLUSH, hash(flush)) == (True, hash("flush"))
    for full_house in (Category.FULL_HOUSE, pickle.loads(pickle.dumps(Category.FULL_HOUSE))):
        assert Category.FLUSH < full_house < flush


@pytest.mark.parametrize("game", [poker, dice, camel, *map(poker.game, poker.GAMES)])
def test_lists_of_categories_sort_as_they_stand(game):
    assert sorted(set(game.CATEGORIES)) == list(game.CATEGORIES)


def test_the_keys_of_chances_are_categories():
    assert (max(poker.chances("AhKh")), max(dice.chances())) == ("straight flush", "421")


def test_a_category_is_not_compared_by_guess():
    razz, short = (poker.game(name).CATEGORIES for name in ("razz", "short-deck"))
    for other in (short[1], poker.CATEGORIES[1]):
        with pytest.raises(InputError, match="two games"):
            operator.lt(razz[-1], other)
    with pytest.raises(InputError, match="no game of theirs has both"):
        operator.gt(poker.CATEGORIES[5], Category.BADUGI)
    with pytest.raises(TypeError, match="against int"):
        operator.lt(Category.PAIR, 3)


def test_an_old_pickle_that_does_not_know_its_game_is_not_ordered():
    flush = pickle.loads(b"clookup.poker.results\nCategory\n(Vflush\ntR.")
    assert flush == "flush"
    for category in (flush, pickle.loads(pickle.dumps(flush))):
        for other in (Category.FULL_HOUSE, poker.CATEGORIES[0], flush):
            with pytest.raises(TypeError, match="does not know its game"):
                operator.lt(category, other)


@pytest.mark.parametrize("game", [poker, poker.game("short-deck"), dice, camel])
@pytest.mark.parametrize("how", ["inner", "left", "outer"])
def test_a_join_with_names_from_a_file_keeps_every_row(game, how):
    names = game.CATEGORIES
    ours = pd.DataFrame({"ours": range(len(names))}, pd.Index(names, object))
    text = "".join(f"{name},{names.index(name)}\n" for name in sorted(map(str, names)))
    theirs = pd.read_csv(io.StringIO(text), names=["theirs"], converters={0: str})
    theirs.index = pd.Index(map(str, theirs.index), object)
    joined = ours.join(theirs, how=how)
    assert sorted(joined.to_numpy().tolist()) == [[at, at] for at in range(len(names))]
