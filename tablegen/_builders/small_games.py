"""The tables of dice games, and of Camel Cards."""

from array import array
from functools import cache
from itertools import combinations_with_replacement, count, islice
from math import prod

from lookup._cards import RANKS, product_of
from tablegen._builders import Numbering, Recipe, Report, number_keys
from tablegen._packing import Keyed, digest, distinct, named, pack
from tablegen._rules import Dice, DiceRules
from tablegen._rules.small_games import (
    CAMEL_TYPES,
    FACE_LETTERS,
    JOKER,
    DiceGame,
    card_order,
    hand_type,
    joker_becomes,
)


def dice_recipe(game: DiceGame | DiceRules, house: bool) -> Recipe:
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
        facts["dice"] = game.dice
        return pack(fingerprint, facts, plain, {"strengths": ("H", strengths)})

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


CAMEL_FACTS = {"name": "camel", "kind": "camel"}
CAMEL_FACTS |= {"categories": ",".join(CAMEL_TYPES.values()), "joker": JOKER}


def camel_fingerprint() -> bytes:
    return digest(CAMEL_FACTS, _columns(), card_order(False), card_order(True))


def build_camel(report: Report) -> bytes:
    report("typing every hand", 0)
    plain, wild = (array("B", map(card_order(jokers).index, RANKS)) for jokers in (False, True))
    digits = {"digits": plain, "joker_digits": wild}
    return pack(camel_fingerprint(), CAMEL_FACTS, digits, _columns())


@cache
def _columns() -> Keyed:
    every = map("".join, combinations_with_replacement(RANKS, 5))
    hands = {product_of(map(RANKS.index, hand)): hand for hand in every}
    becomes = {key: RANKS.index(joker_becomes(own)) * (JOKER in own) for key, own in hands.items()}
    return {
        "types": ("B", {key: hand_type(hand, False) for key, hand in hands.items()}),
        "joker_types": ("B", {key: hand_type(hand, True) for key, hand in hands.items()}),
        "joker_becomes": ("B", becomes),
    }
