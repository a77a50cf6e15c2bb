"""TOML files of house rules, for poker and for 421."""

import json
import pickle
import shutil
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from lookup import InputError, TableError, dice, poker
from tablegen._rules.four_two_one import ROLLS
from tablegen._rules.poker import CATEGORIES
from tablegen._rules.toml_files import read_rules
from tablegen._rules.variants import SHORT_DECK
from tests.helpers import EXAMPLES, NAMES, ROOT, assert_same_order, random_hands
from tests.plain_poker import Rules, plain_key

FIXTURES = ROOT / "tests" / "fixtures" / "2fa6f8b"
POKER, DICE = 'game = "poker"\nname = "mine"\n', 'game = "421"\nname = "mine"\n'
OWN = DICE + "combinations = ['x', 'other']\n[rolls]\n"


@pytest.fixture
def build(generate, tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "rules.toml").write_text(text, encoding)
        return generate("build", tmp_path / "rules.toml", "--user")

    return run


def test_belgian_421(generate, handrank):
    assert generate("build", EXAMPLES / "belgian-421.toml", "--user").status == 0
    game = pickle.loads(pickle.dumps(dice.game("belgian-421")))
    rolls = ["".join(map(str, roll)) for roll in ROLLS]
    top = ["421", "111", "611", "511", "411", "311", "211", "666", "555", "444", "333", "222"]
    assert game.sort(rolls) == top + dice.sort(rolls)[12:]
    # Any third die makes two aces, and so beats 666 here; in the standard game few do.
    assert game.best_keep(211, 666, 1).chance == 1
    assert dice.best_keep(211, 666, 1).chance == Fraction(2, 6)
    assert handrank("dice", 666, 211, "--game", "belgian-421").out == "211\n666\n"
    with pytest.raises(InputError, match="unknown poker game"):
        poker.game("belgian-421")
    with pytest.raises(InputError, match="poker-dice or belgian-421"):
        dice.game("belgian")


def test_french_421_has_the_standard_order_and_a_nenette(generate, handrank):
    assert generate("build", EXAMPLES / "french-421.toml").status == 0
    game = dice.game("french-421")
    assert list(map(game.evaluate, ROLLS)) == list(map(dice.evaluate, ROLLS))
    differing = [roll for roll in ROLLS if game.describe(roll).points != dice.describe(roll).points]
    assert differing == [(2, 2, 1)]
    assert game.best_keep(654, 654, 2, beat=True) == dice.best_keep(654, 654, 2, beat=True)
    printed = handrank("dice", 122, 511, "--explain", "--game", "french-421").out
    assert printed == "511: fiche, 5 points\n221: nénette, 2 points\n"


def test_the_house_that_ranks_any_pair(build):
    order = 'combinations = ["421", "three of a kind", "pair", "other"]\nrank_by = "combination"\n'
    assert build(DICE + order + 'rolls.pair = "xxy"\npoints.pair = 2').status == 0
    pairs = [100 * a + 10 * a + b for a in range(6, 0, -1) for b in range(6, 0, -1) if a != b]
    rest = [int("".join(map(str, roll))) for roll in ROLLS if len(set(roll)) == 3]
    best_first = [421, 666, 555, 444, 333, 222, 111, *pairs, *(r for r in rest if r != 421)]
    assert list(map(dice.game("mine").evaluate, best_first)) == list(range(56, 0, -1))
    assert dice.game("mine").describe(111).category == dice.describe(222).category


def test_short_deck_with_trips_above_a_straight(generate, handrank):
    assert generate("build", EXAMPLES / "short-deck-trips.toml").status == 0
    deal = ["showdown", "6c 6d", "8c 9d", "--board", "6h 7s Tc Kd Ah", "--json", "--game"]
    assert json.loads(handrank(*deal, "short-deck-trips").out)["winners"] == [0]
    assert json.loads(handrank(*deal, "short-deck").out)["winners"] == [1]
    game = poker.game("short-deck-trips")
    assert game.CATEGORIES[3:5] == ("straight", "three of a kind")
    assert pickle.loads(pickle.dumps(game.evaluate))("As Ks Qs Js Ts") == 1404


def moved(category, place):
    order = [name for name in CATEGORIES if name != category]
    order.insert(place, category)
    return tuple(order)


@pytest.mark.parametrize(
    "rules",
    [
        {"ranks": "789TJQKA", "categories": moved("flush", 8)},
        {"ranks": "789TJQKA", "categories": moved("flush", 0)},
        {"ranks": "789TJQKA", "categories": moved("pair", 0)},
        {"ranks": "789TJQKA", "categories": moved("high card", 2)},
        {"ranks": "2345678A", "wins": "low", "ace": "low"},
        {"ranks": "2357JQKA", "ace": "high", "straights": False},
        {"ranks": "23456789", "flushes": False},
        {"ranks": "TJQKA"},
    ],
    ids=str,
)
def test_house_rules_against_brute_force(build, rules):
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.items())
    assert build(POKER + text).status == 0
    game, ranking = poker.game("mine"), Rules(**rules)
    deck = [card for card in range(52) if NAMES[card][0] in ranking.ranks]
    two_suits = [card for card in deck if card % 4 < 2]
    ours, plain = [], []
    for size in (5, 6, 7):
        hands = random_hands(400, size, deck) + random_hands(400, size, two_suits)
        strengths = list(map(game.evaluate, hands))
        assert game.evaluate_many(np.array(hands)).tolist() == strengths
        assert [game.evaluate(game.describe(hand).cards) for hand in hands] == strengths
        ours += strengths
        plain += [plain_key(ranking, hand) for hand in hands]
    assert_same_order(ours, plain)

    players, board = [deck[:2], deck[5:7]], deck[8:17:4]
    boards = [[*board, a, b] for a in deck for b in deck if a < b]
    boards = [five for five in boards if len({*five, *players[0], *players[1]}) == 9]
    share = sum(game.showdown(players, five).shares[0] for five in boards) / len(boards)
    assert game.equity(players, board).shares[0] == pytest.approx(share)


def test_a_rules_file_loads_into_the_shipped_declaration():
    ranking = read_rules(str(EXAMPLES / "short-deck-trips.toml")).ranking
    assert replace(ranking, categories=SHORT_DECK.categories) == SHORT_DECK


def test_a_rebuilt_or_damaged_table_is_seen_by_the_next_game(build, user_folder):
    for points in (8, 11):
        assert build(f'{DICE}points."421" = {points}', "utf-16").status == 0
        assert dice.game("mine").describe(421).points == points
    (user_folder / "mine.tbl").write_bytes(b"")
    with pytest.raises(TableError, match=r"mine\.tbl .* `tablegen build RULES\.toml --user`"):
        dice.game("mine")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (POKER + "flushs = true", "'flushs' (is it 'flushes'?)"),
        (POKER + "rank_by = 'points'", "rank_by"),
        (POKER + f"categories = {list(CATEGORIES[:-1])}", "missing 'high card'"),
        (POKER + f"categories = {[*CATEGORIES, 'pair']}", "'pair' 2 times"),
        (POKER + f"categories = {[*CATEGORIES, 'royal']}", "'royal'"),
        (POKER + f"flushes = false\ncategories = {list(CATEGORIES)}", "'straight flush'"),
        (POKER + "categories = 'pair'", "list"),
        (POKER + "straights = 1", "true or false"),
        (POKER + "straights = 'true'", "not the text 'true'"),
        (POKER + "ace = 'middle'", "middle"),
        (POKER + "ranks = 'JQKA'", "5 or more"),
        (POKER + "ranks = 'A2345'", "order"),
        (POKER + "ranks = '6789X'", "6789X"),
        (POKER + "ranks = 23456", "text"),
        (POKER + "format = 2", "format 1, not 2"),
        (POKER + "name = 'again'\n", "line 3"),
        (DICE + "[points]\nstrait = 2", "'strait'"),
        (DICE + "[points]\nother = -1", "-1"),
        (DICE + "[points]\nother = 1.5", "1.5"),
        (DICE + "points = 3", "table"),
        (DICE + "combinations = ['421']", "missing 'three aces'"),
        (OWN + "x = 'xy'", "not the text 'xy'"),
        (OWN + "x = 771", "not 771"),
        (OWN + "x = []", "must be like 221"),
        (OWN + "x = 221", "points of 'x'"),
        (OWN + "x = 221\ny = 331", "missing 'y'"),
        (OWN + "x = '???'\n[points]\nx = 1", "the roll 666 could be 'x' or 'other'"),
        (DICE + "combinations = ['x']\nrolls.x = 221\npoints.x = 1", "666 is in no combination"),
        (DICE + "rolls.x = 221", "'combinations' is missing"),
        (DICE + "last = ['nenette']", "nenette"),
        ("game = 'chess'\nname = 'mine'", "chess"),
        ("game = 'poker'", "'name' is missing"),
        ("", "'game' is missing"),
        *(
            (f"game = 'poker'\nname = '{name}'", f"'{name}'")
            for name in ("../up", "/tmp/x", "a\\b", "", "Mine", "con", "holdem", "421", "preflop")
        ),
    ],
)
def test_a_bad_file_is_named_and_writes_nothing(build, user_folder, text, named):
    status, out, err = build(text)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "rules.toml: " in err
    assert named in err
    assert not user_folder.exists()


@pytest.mark.parametrize("kind", ["tbl", "toml"])
def test_files_of_format_1_still_work(generate, user_folder, kind):
    """The fixtures stand for what users hold. Never regenerate them."""
    user_folder.mkdir()
    for path in FIXTURES.glob(f"*.{kind}"):
        if kind == "tbl":
            shutil.copy(path, user_folder)
        else:
            assert generate("build", path, "--user").status == 0

    game = poker.game("royal")
    in_order = ["Tc Td Jh Qs Kc", "Tc Jd Qh Ks Ac", "Tc Td Jh Js Kc", "As Ks Qs Js Ts Td Th"]
    hands = list(map(game.describe, in_order))
    assert [hand.category for hand in hands] == ["pair", "straight", "two pair", "straight flush"]
    # Five ranks make 20 classes of pair, 30 of two pair and of trips, 20 full houses, 20 quads.
    assert [hands[0].strength, hands[1].strength, hands[3].strength] == [1, 21, 122]

    game = dice.game("eleven")
    assert game.sort([666, 211, 654, 421]) == [421, 211, 666, 654]
    assert game.describe(421).points == 11
    assert game.best_keep(642, 421, 1).chance == Fraction(1, 6)


@pytest.mark.parametrize(
    ("rules", "by_list", "by_points"),
    [
        ('["421", "straight", "three aces", "two aces", "three of a kind", "other"]', 321, 111),
        ('["421", "three aces", "three of a kind", "two aces", "straight", "other"]', 222, 611),
        ('["lucky", "421", "other"]\nrolls.lucky = 221\npoints.lucky = 2', 221, 421),
    ],
)
def test_an_order_that_the_points_would_overrule(rules, by_list, by_points, build):
    rules = f"{DICE}combinations = {rules}\n"
    assert 'rank_by = "combination" for the first' in build(rules).err
    for rank_by, best in (("combination", by_list), ("points", by_points)):
        assert build(f'{rules}rank_by = "{rank_by}"').status == 0
        assert dice.game("mine").sort([by_list, by_points])[0] == best


def test_an_order_that_the_points_agree_with(build):
    order = '["three aces", "421", "two aces", "three of a kind", "straight", "other"]'
    points = '"three aces" = 12\n"two aces" = 5\n"three of a kind" = 4'
    assert build(f"{DICE}combinations = {order}\n[points]\n{points}").status == 0
    assert dice.game("mine").sort([421, 111]) == [111, 421]
