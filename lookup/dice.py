"""The dice game 421. A roll is 421, "124", "4 2 1" or (4, 2, 1); a higher strength wins."""

from lookup._dice.game import game

__all__ = ["best_keep", "describe", "evaluate", "game", "sort"]

_standard = game("421")
evaluate = _standard.evaluate
sort = _standard.sort
describe = _standard.describe
best_keep = _standard.best_keep
