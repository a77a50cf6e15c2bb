"""Games from one function, against that function called by brute force."""

import json
import multiprocessing
import pickle
import re
from collections import Counter, UserList
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np
import pytest

import tablegen
from lookup import InputError, TableError, dice, poker
from lookup._engine import _native
from lookup.dice.results import Keep
from lookup.poker.results import Category
from tablegen import CardRules, DiceRules
from tests.helpers import NAMES, ROOT, assert_same_order, random_hands, scaled
from tests.judges import CARD_GAMES, DICE_GAMES, HOSTILE, best_verdict, by_sets, deck_of, total

each_card_game = pytest.mark.parametrize("rules", CARD_GAMES, ids=lambda rules: rules.name)
each_dice_game = pytest.mark.parametrize("rules", DICE_GAMES, ids=lambda rules: rules.name)


@pytest.fixture(scope="module")
def path_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    return cache(lambda rules: tablegen.build(rules, out=folder)[0])


@each_card_game
def test_cards_rank_as_their_judge_says(rules, path_of):
    game, ours, theirs = poker.game(path_of(rules)), [], []
    for size in range(rules.cards, (rules.best_of or rules.cards) + 1):
        hands = random_hands(300, size, deck_of(rules))
        strengths = list(map(game.evaluate, hands))
        for kernel in ("portable", "default"):
            _native.use_kernel(kernel)
            assert game.evaluate_many(np.array(hands, np.uint8)).tolist() == strengths
        for hand, index in zip(hands, game.categories(strengths), strict=True):
            category, key = best_verdict(rules, hand)
            found = game.describe(hand[:1], hand[1:])
            assert found.category == game.CATEGORIES[index] == category
            assert best_verdict(rules, game.card_ids(found.cards)) == (category, key)
            assert set(game.card_ids(found.cards)) <= set(hand)
            theirs.append(key)
        ours += strengths
    assert_same_order(ours, theirs)
    for size in (rules.cards - 1, (rules.best_of or rules.cards) + 1):
        with pytest.raises(InputError, match=f"{rules.name} takes"):
            game.evaluate(deck_of(rules)[:size])
    if rules.cards > 1:
        hands[200][1] = hands[200][0]
        with pytest.raises(InputError, match=r"row 200: .* repeated"):
            game.evaluate_many(np.array(hands, np.uint8))


def lead(rules, one, other):
    a, b = (best_verdict(rules, cards)[1] for cards in (one, other))
    return (a > b) - (a < b)


@each_card_game
def test_showdowns_and_tallies(rules, path_of):
    game = poker.game(path_of(rules))
    held, shared = game.DEALS[0]
    deals = random_hands(100, 2 * held + shared, deck_of(rules))
    leads = [lead(rules, deal[:held] + deal[2 * held :], deal[held:]) for deal in deals]
    for deal, ahead in zip(deals, leads, strict=True):
        result = game.showdown([deal[:held], deal[held : 2 * held]], deal[2 * held :])
        assert result.winners == {1: (0,), -1: (1,), 0: (0, 1)}[ahead]
        assert "\x1b" not in str(result)
    tally = game.tally([" ".join(NAMES[card] for card in deal) for deal in deals])
    assert (tally.first, tally.second, tally.draws) == tuple(map(leads.count, (1, -1, 0)))


@each_card_game
def test_equity(rules, path_of):
    game, deck = poker.game(path_of(rules)), deck_of(rules)
    held, shared = game.DEALS[0]
    (cards,) = random_hands(1, 2 * held + shared, deck)
    one, other, board = cards[:held], cards[held : 2 * held], cards[2 * held :][:3]
    other = other if shared else other[: max(0, held - 2)]
    left = sorted(set(deck) - {*one, *other, *board})
    leads = [
        lead(rules, one + board + list(more) * bool(shared), other + board + list(more))
        for more in combinations(left, 2)
    ]
    players = [one, other or "random"]
    result = game.equity(players, board)
    assert (result.wins, result.deals) == ((leads.count(1), leads.count(-1)), len(leads))
    sample = game.equity(players, board, samples=scaled(20_000), seed=1)
    assert abs(sample.shares[0] - result.shares[0]) <= 4.5 * sample.errors[0]
    if shared:
        board = cards[4:8]
        hands = list(combinations(sorted(set(deck) - {*one, *board}), 2))[::9]
        leads = [
            lead(rules, [*one, *board, card], [*hand, *board, card])
            for hand in hands
            for card in set(deck) - {*one, *board, *hand}
        ]
        assert game.equity([one, dict.fromkeys(hands, 1)], board).wins[0] == leads.count(1)


def test_a_short_game_may_share_cards(path_of):
    game = poker.game(path_of(CARD_GAMES[1]))
    result = game.equity(["As", "random"], "Kd")
    # Twelve diamonds make a flush, three kings a pair, and two aces tie.
    assert (result.wins[1], result.ties[1], result.deals) == (15, 2, 50)
    with pytest.raises(InputError, match="range's hands have 2 cards"):
        game.equity(["As", "QQ"], "Kd")


@each_dice_game
def test_dice_rank_as_their_judge_says(rules, path_of):
    game = dice.game(path_of(rules))
    rolls = list(combinations_with_replacement(range(rules.faces, 0, -1), rules.dice))
    assert_same_order([game.evaluate(roll[::-1]) for roll in rolls], [total(r)[1] for r in rolls])
    found = list(map(game.describe, rolls))
    assert [(each.category, each.dice, each.points) for each in found] == [
        (total(roll)[0], roll, None) for roll in rolls
    ]
    texts, spaced = [each.roll for each in found], [" ".join(map(str, roll)) for roll in rolls]
    assert list(game.read_rolls(texts)) == list(game.read_rolls(spaced)) == texts
    assert list(map(game.evaluate, texts)) == [each.strength for each in found]
    assert game.sort("\n".join(texts))[0] == texts[0]
    assert pickle.loads(pickle.dumps(found)) == found
    for bad in (rolls[0][1:], (*rolls[0], 1), (0, *rolls[0][1:]), (rules.faces + 1, *rolls[0][1:])):
        for written in (bad, " ".join(map(str, bad))):
            with pytest.raises(InputError):
                game.evaluate(written)


def test_digits_do_not_run_together_with_ten_faces(path_of):
    game = dice.game(path_of(DICE_GAMES[2]))
    assert game.describe("12 1").dice == game.describe("1-12").dice == (12, 1)
    for roll in (12, "12", 112, "21", 99):
        with pytest.raises(InputError, match="expected 2 dice"):
            game.evaluate(roll)


@pytest.mark.once
def test_the_most_dice_though_their_products_collide(path_of):
    rules = DiceRules("most", lambda roll: ("any", roll[1:]), dice=8, faces=12)
    game = dice.game(path_of(rules))
    rolls = list(combinations_with_replacement(range(12, 0, -1), 8))
    assert_same_order(list(map(game.evaluate, rolls)), [roll[1:] for roll in rolls])
    # Only eight twelves are as good, so both dice must fall so.
    assert game.best_keep((*[12] * 6, 1, 1), rolls[0], 1).chance == Fraction(1, 144)


@pytest.mark.parametrize("rules", [DICE_GAMES[at] for at in (0, 2, 3, 6, 7)])
@pytest.mark.parametrize("beat", [False, True])
def test_best_keep_against_every_throw(rules, path_of, beat):
    game, faces = dice.game(path_of(rules)), range(1, rules.faces + 1)
    roll, target = ((*faces[::-1], *tuple(faces) * 4)[at:][: rules.dice] for at in (1, 0))

    @cache
    def throws(count):
        return Counter(tuple(sorted(thrown)) for thrown in product(faces, repeat=count))

    @cache
    def after_keeping(kept, rerolls):
        ways = throws(rules.dice - len(kept))
        won = sum(ways[more] * chance(tuple(sorted(kept + more)), rerolls - 1) for more in ways)
        return Fraction(won, ways.total())

    @cache
    def chance(dice_now, rerolls):
        if not rerolls:
            ours, needed = total(dice_now)[1], total(target)[1]
            return ours > needed if beat else ours >= needed
        choices = {kept for size in range(rules.dice + 1) for kept in combinations(dice_now, size)}
        return max(after_keeping(kept, rerolls) for kept in choices)

    for rerolls in (1, 2):
        found = game.best_keep(roll, target, rerolls, beat=beat)
        assert found.chance == chance(tuple(sorted(roll)), rerolls)
        assert found.chance == after_keeping(found.keep[::-1], rerolls)


def test_a_tie_does_not_win_at_the_bar(handrank):
    assert dice.best_keep(654, 654, 2, beat=True) == Keep(keep=(), chance=Fraction(421, 1296))
    assert dice.best_keep(421, 421, 2, beat=True).chance == 0
    assert handrank("reroll", 654, "--beat", 654).out == "Keep nothing: chance 421/1296 (32.48%)\n"
    assert handrank("reroll", 654, "--beat", 654, "--target", 654).status == 2


def test_a_users_names_stay_text(path_of, handrank):
    cards, rolls = path_of(CARD_GAMES[8]), path_of(DICE_GAMES[3])
    assert poker.game(path_of(CARD_GAMES[1])).describe("As Ad").category == Category.PAIR
    for command in (
        ["showdown", "As Kd", "Qs 2d", "--game", cards],
        ["showdown", "As Kd", "Qs 2d", "--bets", "1,1", "--game", cards],
        ["poker", "--explain", "--game", cards],
        ["poker", "--csv", "--game", cards],
        ["dice", 421, "--explain", "--game", rolls],
    ):
        status, out, _ = handrank(*command, stdin="As Kd Qs 2d\n")
        assert (status, "\\n\\x1b[31m" in out, "\x1b" in out, ",=" in out) == (
            0,
            True,
            False,
            False,
        )
    assert (
        json.loads(handrank("dice", 421, "--json", "--game", rolls).out)[0]["category"] == HOSTILE
    )


def test_a_game_opened_by_path_goes_to_workers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tablegen.build(CARD_GAMES[1], DICE_GAMES[3], out=".")
    cards, rolls = poker.game("two.tbl"), dice.game((tmp_path / "d3-6.tbl").rename("no-suffix"))
    monkeypatch.chdir(ROOT)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(cards.evaluate, "As Ks").result() == 78 + 13 + 78
        assert pool.submit(rolls.describe, 666).result() == rolls.describe(666)
    pickled = pickle.dumps(cards)
    assert pickle.loads(pickled) == cards
    tablegen.build(CardRules("two", by_sets, cards=3), out=tmp_path)
    with pytest.raises(TableError, match="other rules"):
        pickle.loads(pickled)


def test_paths_that_hold_no_such_game(tmp_path):
    assert poker.game(ROOT / "data" / "omaha.tbl").DEALS[0] == (4, 5)
    for name in ("421", "camel", "wild", "eight-or-better", "preflop"):
        with pytest.raises(InputError, match="not a poker game"):
            poker.game(ROOT / "data" / f"{name}.tbl")
    with pytest.raises(InputError, match="not a dice game"):
        dice.game(ROOT / "data" / "holdem.tbl")
    with pytest.raises(TableError, match="is missing"):
        poker.game(tmp_path / "none.tbl")


@pytest.mark.parametrize("name", ["poker-dice", "jacks-or-better", "draws"])
def test_a_name_means_one_table(name, tmp_path, user_folder, handrank):
    rules = tablegen.DiceRules(name, lambda roll: ("any", roll))
    for what, out in ((rules, None), (rules, user_folder), ("421", user_folder)):
        with pytest.raises(InputError, match="belongs to a shipped table"):
            tablegen.build(what, out=out)
    assert not user_folder.exists()
    (path,) = tablegen.build(rules, out=tmp_path / "elsewhere")
    path = path.parent.rename(user_folder) / path.name
    for ask in (dice.game, poker.game, lambda name: tablegen.export(name, "c")):
        with pytest.raises(
            InputError, match=f"{re.escape(str(path))}, or the shipped .*{name}.tbl"
        ):
            ask(name)
    assert str(path) in handrank("rank", "666", "--game", name).err
    assert dice.game(path).evaluate(666) == 56


@pytest.mark.parametrize("wrap", [lambda key: key, lambda key: (0, key), UserList])
def test_a_judge_that_fills_one_list_again(wrap, tmp_path):
    key = wrap(shared := [0])
    shared = key.data if isinstance(key, UserList) else shared

    def judge(roll):
        shared[0] = sum(roll)
        return "sum", key

    tablegen.build(tablegen.DiceRules("sums", judge, dice=2), out=tmp_path)
    game = dice.game(tmp_path / "sums.tbl")
    assert [game.evaluate(roll) for roll in (11, 34, 66)] == [1, 6, 11]


def ordered_by(less):
    return type(
        "Key",
        (),
        {"__init__": lambda a, n: setattr(a, "n", n), "__lt__": lambda a, b: less(a.n, b.n)},
    )


@pytest.mark.parametrize("faces", [3, 6])
@pytest.mark.parametrize(
    "key",
    [
        ordered_by(lambda a, b: (b - a) % 3 == 1),
        ordered_by(lambda a, b: a <= b),
        ordered_by(lambda a, b: a + 1 < b),
        lambda face: (face, float("nan")),
        lambda face: {face},
    ],
)
def test_keys_that_are_no_total_order(key, faces, tmp_path):
    rules = tablegen.DiceRules("odd", lambda roll: ("any", key(roll[0])), dice=1, faces=faces)
    with pytest.raises(InputError, match=r"no one order|cannot be compared"):
        tablegen.build(rules, out=tmp_path)


def test_ranks_in_an_order_of_their_own():
    assert tablegen.CardRules("mine", max, ranks="AKQJ").ranks == "JQKA"
    for ranks in ("3456789TJQKA2", "A23456789TJQK"):
        with pytest.raises(InputError, match="only the judge can order"):
            tablegen.CardRules("mine", max, ranks=ranks)
