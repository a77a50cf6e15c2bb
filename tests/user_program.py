"""What a user might write. It must pass `mypy --strict`, here and against an installed wheel."""

from array import array
from decimal import Decimal
from fractions import Fraction
from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import tablegen
from lookup import camel, dice, poker
from lookup.camel.results import Standing
from lookup.dice.results import Keep
from lookup.poker.results import Category, Equity, Hand, Showdown, Tally


def best(game: poker.Game, hands: list[str], board: str) -> Hand:
    result: Showdown = game.showdown(hands, board)
    assert_type(result.shares[0], Fraction)
    return result.hands[result.winners[0]]


def advice(game: dice.Game) -> Keep:
    return game.best_keep(642, "421", 2)


def regenerate() -> dice.Game:
    rules = tablegen.DiceRules("sums", lambda roll: ("sum", sum(roll)), dice=2)
    assert_type(tablegen.check(rules).problems[0].hand, str | None)
    return dice.game(tablegen.build(rules, out="tables")[0])


rows = np.array([[0, 1, 2, 3, 4]], np.uint8)
assert_type(poker.evaluate(["As", "Ks"], board=[0, 1, 2]), int)
assert_type(poker.evaluate_many(rows, pad=-1, missing=0), NDArray[np.int32])
strengths: "array[int]" = poker.evaluate_many(["As Ks Qs Js Ts"])
assert_type(poker.categories(poker.evaluate_many(rows)), NDArray[np.int16])
assert_type(poker.equity(["AA", ["Kh", "Kd"]], progress=lambda done: None), Equity)
assert_type(poker.tally(["2C 5H AS KS 2D 4D QD KH 3S"]), Tally)
assert_type(poker.showdown_many(poker.deal(1, 10).reshape(1, 2, 5)), NDArray[np.float64])
assert_type(poker.equities(np.ones(1326), "AK", "Qh 7h 2c 3s 4d").shares[0], float)
assert_type(poker.classify("AhKh", "Qh 7h 2c").draws, tuple[str, ...])
assert_type(poker.indexer(2, 3).index_many(rows), NDArray[np.int64])
assert_type(poker.matchups("Qh 7h 2c 3s 4d").margin(np.ones(1326)), NDArray[np.float64])
net = poker.showdown(["AsKs", None], bets=[1, 0.5], pot=2).net
assert_type(net, tuple[int | Decimal | Fraction, ...] | None)
assert_type(poker.card_ids(rows, source="rlcard"), NDArray[np.int16])
assert_type(dice.best_lead(654).chance, Fraction)
assert_type(dice.sort([421, 111]), list[int])
assert_type(camel.standings(["32T3K 765"])[0], Standing)
print(best(poker.game("holdem"), ["As Ad", "Ks Qd"], "2c 7d 9h").category == Category.PAIR)
print(advice(dice.game("421")).keep)
