"""A hand on which two tables disagree."""

from contextlib import suppress
from itertools import chain, combinations_with_replacement
from math import prod
from typing import NamedTuple

from lookup._cards import PRIMES, RANKS, product_of
from lookup._errors import TableError, plural, quote
from lookup._tables import Table
from tablegen._builders.cards import classes, shown


class Answer(NamedTuple):
    category: str
    points: int | None
    strength: int

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{quote(self.category)} (strength {self.strength}{points})"


def difference(found: Table, wanted: Table) -> tuple[str, str] | None:
    """The hand, and what each table says. A change of category tells most, so it comes first."""
    ours, theirs = _answers(wanted), {}
    with suppress(TableError, LookupError, ValueError):
        theirs = _answers(found)
    shared = [hand for hand in reversed(ours) if hand in theirs]
    unshared = [hand for hand in chain(ours, theirs) if (hand in ours) != (hand in theirs)]
    for hand in chain(
        (hand for hand in shared if ours[hand][:2] != theirs[hand][:2]),
        unshared if theirs else (),
        (hand for hand in shared if ours[hand] != theirs[hand]),
    ):
        said = (side.get(hand, "not a hand") for side in (theirs, ours))
        return hand, "{} is {} in the table, and {} by the rules".format(hand, *said)
    return None


def _answers(table: Table) -> dict[str, Answer]:
    kind = table.fact("kind")
    if kind in ("dice", "rolls"):
        return _rolls(table, is_421=kind == "dice")
    if kind == "camel":
        return _camel_hands(table)
    return _hands(table) if kind in ("poker", "cards") and table.has("strengths") else {}


def _rolls(table: Table, is_421: bool) -> dict[str, Answer]:
    dice, primes = (3, PRIMES[:6]) if is_421 else (table.number("dice"), table.section("primes", 2))
    table.require(dice <= 8 and len(primes) <= 12, "its sizes are malformed")
    slot, strengths = table.perfect_hash().slot, table.section("strengths", 1 if is_421 else 2)
    names, categories = table.category_names(), table.section("categories", 1)
    points = table.section("points", 2) if table.has("points") else None
    answers = {}
    for roll in combinations_with_replacement(range(len(primes), 0, -1), dice):
        strength = strengths[slot(prod(primes[face - 1] for face in roll))]
        worth = points[strength - 1] if points else None
        text = ("" if len(primes) < 10 else "-").join(map(str, roll))
        answers[text] = Answer(names[categories[strength - 1]], worth, strength)
    return answers


def _hands(table: Table) -> dict[str, Answer]:
    slot, strengths = table.perfect_hash().slot, table.section("strengths", 2)
    names, flushes = table.category_names(), table.section("flushes", 2)
    fewest, most = table.numbers("sizes", 6)[4:]
    if table.fact("kind") == "cards":
        categories, plays = list(table.section("categories", 1)), table.number("cards")
    else:
        tops, plays = table.numbers("category_tops"), min(5, most)
        categories = [sum(at >= top for top in tops) for at in range(min(tops[-1], 1 << 16))]
    one_probe = bool(table.number("one_probe"))
    table.require(plays <= 5, "its sizes are malformed")
    answers = {}
    for size in range(fewest, plays + 1):
        for ranks, suited in classes(table.fact("ranks"), size):
            plain = strengths[slot(product_of(ranks))]
            flush = flushes[sum(1 << rank for rank in ranks)] if suited else 0
            strength = max(plain, flush) if one_probe else flush or plain
            # In badugi, only hands of different ranks and suits have entries of their own.
            if strength and not (suited and table.fact("choice") == "different-suits"):
                answer = Answer(names[categories[strength - 1]], None, strength)
                answers[shown((ranks, suited))] = answer
    if plays < most <= 7 and (one_probe or table.fact("kind") == "cards"):
        ranks, _ = next(classes(table.fact("ranks"), most))
        if strength := strengths[slot(product_of(ranks))]:
            answers[shown((ranks, False))] = Answer(names[categories[strength - 1]], None, strength)
    return answers


def _camel_hands(table: Table) -> dict[str, Answer]:
    slot, names, types = (
        table.perfect_hash().slot,
        table.category_names(),
        table.section("types", 1),
    )
    hands = combinations_with_replacement(RANKS, 5)
    found = {"".join(hand): types[slot(product_of(map(RANKS.index, hand)))] for hand in hands}
    return {hand: Answer(names[kind], None, kind) for hand, kind in found.items()}
