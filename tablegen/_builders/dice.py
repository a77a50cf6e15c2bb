"""The table of a 421 game: strengths, points, and the best dice to keep."""

from array import array
from fractions import Fraction

from lookup._base.cards import product_of
from tablegen._builders import Report
from tablegen._packing.encoding import digest, pack
from tablegen._rules import dice
from tablegen._rules.dice import Dice, DiceGame

MAX_REROLLS = 2
THROWS = 6**3


def fingerprint(game: DiceGame) -> bytes:
    ladder = [(roll, dice.combination(roll), dice.points(game, roll)) for roll in _ladder(game)]
    return digest(ladder, game.combinations)


def build(game: DiceGame, report: Report) -> bytes:
    ladder = _ladder(game)
    categories = game.combinations[::-1]
    facts = {"name": game.name, "kind": "dice", "categories": ",".join(categories)}
    if game.house:
        facts["house"] = "1"
    report("choosing the dice to keep")
    keeps, chances = _rerolls(ladder)
    plain = {
        "categories": array("B", [categories.index(dice.combination(roll)) for roll in ladder]),
        "points": array("H", [dice.points(game, roll) for roll in ladder]),
        "keeps": keeps,
        "chances": chances,
    }
    strengths = {
        product_of(face - 1 for face in roll): strength for strength, roll in enumerate(ladder, 1)
    }
    return pack(fingerprint(game), facts, plain, {"strengths": ("B", strengths)})


def _ladder(game: DiceGame) -> list[Dice]:
    return sorted(dice.ROLLS, key=lambda roll: dice.key(game, roll))


def _rerolls(ladder: list[Dice]) -> tuple["array[int]", "array[int]"]:
    """By target, rerolls left and roll: the faces to keep as digits, and the winning throws."""
    keeps, chances = array("H"), array("H")
    for target in range(len(ladder)):
        after = {roll: Fraction(index >= target) for index, roll in enumerate(ladder)}
        for rerolls in range(1, MAX_REROLLS + 1):
            best = dice.best_keeps(after)
            for roll in ladder:
                after[roll], kept = best[roll]
                keeps.append(int("".join(map(str, kept)) or 0))
                chances.append(int(after[roll] * THROWS**rerolls))
    return keeps, chances
