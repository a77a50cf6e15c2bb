"""The builder of the tables of dice games, whether the game is shipped or a user's."""

from array import array
from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations_with_replacement, count, islice

from lookup._cards import product_of
from tablegen._builders.judging import Judge, ask_about
from tablegen._builders.numbering import Numbering, number_keys
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import Facts, digest, distinct, pack
from tablegen._rules.four_two_one import DiceGame
from tablegen._rules.small_games import FACE_LETTERS
from tablegen._rules.user_games import DiceRules
from tablegen._rules.verdicts import Dice


def dice_recipe(game: DiceGame | DiceRules, *, house: bool) -> Recipe:
    @cache
    def numbered() -> Numbering[Dice]:
        judge = Judge(game.name, game.judge, _show_roll)
        rolls = combinations_with_replacement(range(game.faces, 0, -1), game.dice)
        return number_keys(judge, ask_about(judge, rolls))

    @cache
    def fingerprint() -> bytes:
        return _fingerprint(game, numbered())

    def build(report: Report) -> bytes:
        numbering = numbered()

        report("hashing", 0)
        primes = _choose_primes(numbering.strengths, game.faces)
        by_product = {}
        for roll, strength in numbering.strengths.items():
            by_product[_product(roll, primes)] = strength

        sections = numbering.sections({"primes": array("H", primes)})
        return pack(fingerprint(), _facts(game, house), sections, {"strengths": ("H", by_product)})

    return Recipe(game.name, fingerprint, build)


def _show_roll(roll: Dice) -> str:
    return f"the roll {roll}"


def _fingerprint(game: DiceGame | DiceRules, numbering: Numbering[Dice]) -> bytes:
    if isinstance(game, DiceRules):
        return digest(*numbering.decisions(tuple))

    # No two rolls of 421 tie, so the examples are all the rolls.
    rolls = zip(numbering.examples, numbering.categories, numbering.points, strict=True)
    return digest(list(rolls), game.combinations)


def _facts(game: DiceGame | DiceRules, house: bool) -> Facts:
    facts: dict[str, object] = {"name": game.name, "kind": "rolls"}
    if house:
        facts["house"] = 1
    elif game.name in FACE_LETTERS:
        facts["letters"] = FACE_LETTERS[game.name]
    facts["dice"] = game.dice
    return facts


def _choose_primes(rolls: Collection[Dice], faces: int) -> list[int]:
    """Return a prime for each face: the first run of primes that keeps the rolls' keys apart."""
    supply = _all_primes()
    primes = list(islice(supply, faces))
    while not distinct([_product(roll, primes) for roll in rolls]):
        primes = [*primes[1:], next(supply)]
    return primes


def _all_primes() -> Iterator[int]:
    for number in count(2):
        if all(number % factor for factor in range(2, number)):
            yield number


def _product(roll: Dice, primes: list[int]) -> int:
    return product_of([face - 1 for face in roll], primes)
