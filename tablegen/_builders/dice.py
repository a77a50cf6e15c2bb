"""The table of a dice game: strengths, categories, any points, and the best dice to keep."""

from array import array
from functools import cache
from itertools import combinations_with_replacement, count, islice
from math import prod

from lookup._cards import product_of
from tablegen._builders import Recipe, Report, keeps
from tablegen._builders.ladder import Ladder, climb
from tablegen._packing.encoding import Facts, digest, named, pack
from tablegen._packing.hashing import distinct, find_hash
from tablegen._rules.dice import PATTERNS, DiceGame
from tablegen._rules.protocol import Dice, DiceRules


def recipe(game: DiceGame | DiceRules, house: bool) -> Recipe:
    # Release 1.0 wrote these games in a kind of their own, and they keep their bytes.
    is_421 = isinstance(game, DiceGame) and set(game.combinations) == set(PATTERNS)

    @cache
    def judged() -> tuple[Ladder[Dice], list[int], bytes]:
        rolls = combinations_with_replacement(range(game.faces, 0, -1), game.dice)
        ladder = climb(game.name, game.judge, rolls, lambda roll: f"the roll {roll}")
        if not isinstance(game, DiceGame):
            return ladder, [], digest(ladder.strengths, ladder.categories)
        points = list(map(game.worth, ladder.rungs))
        rungs = list(zip(ladder.rungs, ladder.categories, points, strict=True))
        return ladder, points, digest(rungs, game.combinations)

    def build(report: Report) -> bytes:
        facts = {"name": game.name, "kind": "dice" if is_421 else "rolls"}
        if isinstance(game, DiceGame) and is_421:
            facts["categories"] = ",".join(reversed(game.combinations))
        facts |= {"house": "1"} if house else {}
        report("choosing the dice to keep", 0)
        return (_pack_421 if is_421 else _pack_rolls)(*judged(), facts)

    return Recipe(game.name, lambda: judged()[2], build)


def _pack_rolls(ladder: Ladder[Dice], points: list[int], fingerprint: bytes, facts: Facts) -> bytes:
    highest = max(ladder.strengths)
    dice, faces = len(highest), highest[0]
    primes, keys = _keys(list(ladder.strengths), faces)
    plain = {**named(ladder.names, ladder.categories), "primes": array("H", primes)}
    if points:
        plain["points"] = array("H", points)
    if keeps.is_affordable(dice, faces, len(ladder.rungs)):
        found = find_hash(keys.values())
        by_slot = {found.slot(key): roll for roll, key in keys.items()}
        rolls = [by_slot.get(slot) for slot in range(found.size)]
        masks, wins = array("B"), list[int]()
        for best in keeps.best_keeps(ladder.strengths, dice, faces):
            masks.extend(_mask(roll, best[roll][1]) if roll else 0 for roll in rolls)
            wins += (best[roll][0] if roll else 0 for roll in rolls)
        plain |= {"keeps": masks, "chances": array("I", [each & 0xFFFFFFFF for each in wins])}
        if faces ** (dice * keeps.MAX_REROLLS) >> 32:
            plain["high_chances"] = array("I", [each >> 32 for each in wins])
    strengths = {keys[roll]: strength for roll, strength in ladder.strengths.items()}
    return pack(fingerprint, {**facts, "dice": dice}, plain, {"strengths": ("H", strengths)})


def _keys(rolls: list[Dice], faces: int) -> tuple[list[int], dict[Dice, int]]:
    """The first run of primes whose products all differ modulo 2^32, and those products."""
    for skipped in count():
        every = (n for n in count(2) if all(n % factor for factor in range(2, n)))
        primes = list(islice(every, skipped, skipped + faces))
        keys = {roll: prod(primes[face - 1] for face in roll) for roll in rolls}
        if distinct(keys.values()):
            break
    return primes, keys


@cache
def _mask(roll: Dice, kept: Dice) -> int:
    return sum(1 << at for at, face in enumerate(roll) if roll[:at].count(face) < kept.count(face))


def _pack_421(ladder: Ladder[Dice], points: list[int], fingerprint: bytes, facts: Facts) -> bytes:
    names = str(facts["categories"]).split(",")
    best = [row[roll] for row in keeps.best_keeps(ladder.strengths, 3, 6) for roll in ladder.rungs]
    plain = {
        "categories": array("B", map(names.index, ladder.categories)),
        "points": array("H", points),
        "keeps": array("H", [int("".join(map(str, kept)) or 0) for _, kept in best]),
        "chances": array("H", [wins for wins, _ in best]),
    }
    strengths = {
        product_of(face - 1 for face in roll): strength
        for roll, strength in ladder.strengths.items()
    }
    return pack(fingerprint, facts, plain, {"strengths": ("B", strengths)})
