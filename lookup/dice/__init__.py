"""The dice game 421. A roll is 421, "124", "4 2 1" or (4, 2, 1); a higher strength wins.

    evaluate(roll)                     its strength
    evaluate_many(rolls)               and that of many; category(strength) names one
    describe(roll)                     its combination and points
    sort(rolls)                        the same rolls, best first
    showdown(rolls)                    who wins, who loses, and how many points
    chances(keep)                      the chance of each category, after one throw
    best_keep(roll, target, rerolls)   which dice to keep, for a target or for points
    best_lead(roll, throws)            whether the first of two players should stop
    read_rolls(source)                 the rolls of a file
    game(name)                         poker dice, or a game of your own, with the same functions

The types of the results are in `lookup.dice.results`.
"""

from lookup._tables.shipped import RESERVED_GAMES, UNRESERVED_GAMES
from lookup.dice import results as _results
from lookup.dice._game import Game, game

__all__ = [
    "CATEGORIES",
    "GAMES",
    "Game",
    "best_keep",
    "best_lead",
    "category",
    "chances",
    "describe",
    "evaluate",
    "evaluate_many",
    "game",
    "read_rolls",
    "showdown",
    "sort",
]

GAMES: tuple[str, ...] = RESERVED_GAMES["dice"] + UNRESERVED_GAMES["dice"]
CATEGORIES: tuple[str, ...] = _results.Category._of_game(_results.Category._constant_names())

_standard = game("421")
evaluate_many = _standard.evaluate_many
category = _standard.category
evaluate = _standard.evaluate
sort = _standard.sort
describe = _standard.describe
showdown = _standard.showdown
chances = _standard.chances
best_lead = _standard.best_lead
best_keep = _standard.best_keep
read_rolls = _standard.read_rolls
