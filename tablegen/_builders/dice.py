"""The table of a dice game: strengths, categories and any points."""

from array import array
from functools import cache
from itertools import combinations_with_replacement, count, islice
from math import prod

from tablegen._builders import Recipe, Report
from tablegen._builders.numbering import Numbering, number_keys
from tablegen._packing.encoding import digest, named, pack
from tablegen._packing.hashing import distinct
from tablegen._rules.dice import DiceGame
from tablegen._rules.protocol import Dice, DiceRules
from tablegen._rules.small_games import FACE_LETTERS


def recipe(game: DiceGame | DiceRules, house: bool) -> Recipe:
    @cache
    def judged() -> tuple[Numbering[Dice], bytes]:
        rolls = combinations_with_replacement(range(game.faces, 0, -1), game.dice)
        numbering = number_keys(game.name, game.judge, rolls, lambda roll: f"the roll {roll}")
        if not isinstance(game, DiceGame):
            return numbering, digest(*numbering.decided)
        examples = zip(numbering.examples, numbering.categories, numbering.points, strict=True)
        return numbering, digest(list(examples), game.combinations)

    def build(report: Report) -> bytes:
        numbering, fingerprint = judged()
        report("hashing", 0)
        primes, keys = _keys(list(numbering.strengths), game.faces)
        facts = {"name": game.name, "kind": "rolls", **({"house": 1} if house else {})}
        if not house and game.name in FACE_LETTERS:
            facts["letters"] = FACE_LETTERS[game.name]
        plain = {**named(numbering.names, numbering.categories), "primes": array("H", primes)}
        if numbering.points:
            plain["points"] = array("H", numbering.points)
        strengths = {keys[roll]: strength for roll, strength in numbering.strengths.items()}
        return pack(
            fingerprint, {**facts, "dice": game.dice}, plain, {"strengths": ("H", strengths)}
        )

    return Recipe(game.name, lambda: judged()[1], build)


def _keys(rolls: list[Dice], faces: int) -> tuple[list[int], dict[Dice, int]]:
    """The first run of primes whose products all differ modulo 2^32, and those products."""
    for skipped in count():
        every = (n for n in count(2) if all(n % factor for factor in range(2, n)))
        primes = list(islice(every, skipped, skipped + faces))
        keys = {roll: prod(primes[face - 1] for face in roll) for roll in rolls}
        if distinct(keys.values()):
            break
    return primes, keys
