"""The dice game 421. A roll is 421, "124", "4 2 1" or (4, 2, 1); a higher strength wins.

    evaluate(roll)                     its strength
    describe(roll)                     its combination and points
    sort(rolls)                        the same rolls, best first
    best_keep(roll, target, rerolls)   which dice to keep
    read_rolls(source)                 the rolls of a file
    game(name)                         poker dice, or a game of your own, with the same functions

The types of the results are in `lookup.dice.results`.
"""

from lookup.dice._game import Game, game

__all__ = ["Game", "best_keep", "describe", "evaluate", "game", "read_rolls", "sort"]

_standard = game("421")
evaluate = _standard.evaluate
sort = _standard.sort
describe = _standard.describe
best_keep = _standard.best_keep
read_rolls = _standard.read_rolls
