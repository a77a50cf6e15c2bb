"""The tables of dice games, and of Camel Cards."""

from array import array
from functools import cache
from itertools import combinations_with_replacement, count, islice

from lookup._cards import RANKS, product_of
from tablegen._builders import Numbering, Recipe, Report, number_keys
from tablegen._packing import Keyed, digest, distinct, pack
from tablegen._rules import Dice, DiceRules, camel
from tablegen._rules.four_two_one import DiceGame
from tablegen._rules.small_games import FACE_LETTERS

CAMEL_FACTS = {"name": "camel", "kind": "camel"}
CAMEL_FACTS |= {"categories": ",".join(camel.CAMEL_TYPES), "joker": camel.JOKER}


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
        plain = numbering.sections(primes=array("H", primes))
        strengths = {keys[roll]: strength for roll, strength in numbering.strengths.items()}
        facts["dice"] = game.dice
        return pack(fingerprint, facts, plain, {"strengths": ("H", strengths)})

    return Recipe(game.name, lambda: judged()[1], build)


def _keys(rolls: list[Dice], faces: int) -> tuple[list[int], dict[Dice, int]]:
    """The first run of primes whose products all differ modulo 2^32, and those products."""
    for skipped in count():
        every = (n for n in count(2) if all(n % factor for factor in range(2, n)))
        primes = list(islice(every, skipped, skipped + faces))
        keys = {roll: product_of(roll, (0, *primes)) for roll in rolls}
        if distinct(keys.values()):
            break
    return primes, keys


def camel_fingerprint() -> bytes:
    return digest(CAMEL_FACTS, _columns(), camel.card_order(False), camel.card_order(True))


def build_camel(report: Report) -> bytes:
    report("typing every hand", 0)
    plain, wild = (array("B", map(camel.card_order(own).index, RANKS)) for own in (False, True))
    digits = {"digits": plain, "joker_digits": wild}
    return pack(camel_fingerprint(), CAMEL_FACTS, digits, _columns())


@cache
def _columns() -> Keyed:
    plain, wild, becomes = {}, {}, {}
    for hand in map("".join, combinations_with_replacement(RANKS, 5)):
        key = product_of(map(RANKS.index, hand))
        best = camel.joker_becomes(hand) if camel.JOKER in hand else RANKS[0]
        plain[key], becomes[key] = camel.hand_type(hand), RANKS.index(best)
        wild[key] = camel.hand_type(hand.replace(camel.JOKER, best))
    return {"types": ("B", plain), "joker_types": ("B", wild), "joker_becomes": ("B", becomes)}
