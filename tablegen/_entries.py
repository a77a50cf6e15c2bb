"""What a table holds, read from the table itself; and how two tables differ."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, combinations_with_replacement, product, repeat
from math import comb, factorial, prod
from operator import itemgetter

from lookup._cards import DIFFERENT_SUITS, NAMES, PRIMES, RANKS, TWO_AND_THREE, mask_of, product_of
from lookup._errors import InputError, TableError
from lookup._result import Result, field, result_type
from lookup._tables import places
from lookup._tables.camel import CamelTable, spelt
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.file import Table
from lookup._tables.places import FAMILIES, Given
from lookup._wording import bad_token, plural, quote
from tablegen._builders.cards import HandClass, example_of, ranker_of, wild_classes


@result_type
class Entry(Result):
    """One strength of a table."""

    __module__ = "tablegen"

    strength: int = field("The strength, from 1. Higher wins.")
    category: str = field("The name of its category.")
    points: int | None = field("Its points, or None in a game without points.")
    example: str = field("One hand or roll of this strength, as text that `evaluate` reads.")
    key: int = field("The product of the primes of that example.")
    count: int = field("How many hands of the size that plays, or ordered throws, have it.")

    def __str__(self) -> str:
        points = "" if self.points is None else f", {plural(self.points, 'point')}"
        return f"{quote(self.category)} (strength {self.strength}{points})"


Row = tuple[int, str, int | None, str, int, int]  # the same, for one class of hands


def entries(table: Given) -> list[Entry]:
    """A row for each strength of a table, best first. It takes a name, a path or bytes."""
    file, firsts, counts = open_table(table), dict[int, Row](), Counter[int]()
    for row in filter(itemgetter(-1), _classes(file)):
        firsts.setdefault(row[0], row)
        counts[row[0]] += row[-1]
    if not firsts:
        raise bad_token(
            file.fact("name"), "is a table that ranks no hands, and so has no strengths"
        )
    return [_entry((*firsts[own][:-1], counts[own])) for own in sorted(firsts, reverse=True)]


def _entry(row: Row) -> Entry:
    strength, category, points, example, key, count = row
    return Entry(
        strength=strength, category=category, points=points, example=example, key=key, count=count
    )


def open_table(given: Given) -> Table:
    if found := places.find(given):
        return found[1]
    name = str(given)
    hint = "; build it first, and give its table" if os.path.isfile(name) else ""
    problem = f"unknown table {quote(name)}: expected a .tbl file, or a name in `tablegen list`"
    raise InputError(problem + hint, token=name)


def difference(found: Table, wanted: Table) -> tuple[str, str] | None:
    """A hand, and what each table says. A change of category tells most, so it comes first."""
    ours, theirs = {row[3]: row for row in _classes(wanted)}, {}
    with suppress(TableError, LookupError, ValueError):
        theirs = {row[3]: row for row in _classes(found)}
    shared = [hand for hand in reversed(ours) if hand in theirs]
    unshared = [hand for hand in chain(ours, theirs) if (hand in ours) != (hand in theirs)]
    for hand in chain(
        (hand for hand in shared if ours[hand][1:3] != theirs[hand][1:3]),
        unshared if theirs else (),
        (hand for hand in shared if ours[hand][0] != theirs[hand][0]),
    ):
        said = (_entry(side[hand]) if hand in side else "not a hand" for side in (theirs, ours))
        return hand, "{} is {} in the table, and {} by the rules".format(hand, *said)
    return None


def ranks_alike(found: Table, wanted: Table) -> bool:
    """Earlier releases packed dice games otherwise, and stored the dice to keep beside them."""
    is_dice = {FAMILIES.get(table.facts.get("kind", "")) for table in (found, wanted)} == {"dice"}
    with suppress(TableError):
        if is_dice and found.facts.get("house") == wanted.facts.get("house"):
            return [row[:4] for row in _classes(found)] == [row[:4] for row in _classes(wanted)]
    return False


def _classes(table: Table) -> Iterator[Row]:
    readers = {"dice": _rolls, "camel": _camel_hands, "poker": _hands}
    return readers[family](table) if (family := FAMILIES.get(table.fact("kind"))) else iter(())


def _rolls(file: Table) -> Iterator[Row]:
    table = DiceTable(file)
    for roll in combinations_with_replacement(range(table.faces, 0, -1), table.dice):
        strength, text = table.strength(roll), ("-" * (table.faces > 9)).join(map(str, roll))
        key = product_of(roll, table.by_face)
        throws = factorial(table.dice) // prod(map(factorial, Counter(roll).values()))
        yield strength, table.category(strength), table.points(strength), text, key, throws


def _camel_hands(file: Table) -> Iterator[Row]:
    table = CamelTable(file, jokers=False)
    for hand in map(bytes, product(range(len(RANKS)), repeat=5)):
        yield table.strength(hand), table.category(hand), None, spelt(hand), product_of(hand), 1


def _hands(file: Table) -> Iterator[Row]:
    table = CardTable(file)
    high, fewest, most = table.high, table.total_sizes[0], table.total_sizes[-1]
    if table.choice == TWO_AND_THREE:
        yield from _hands(high.file)
        return
    # The table `wild` names no wild cards of its own. One joker reaches all of its strengths.
    deck, ranker = ranker_of(table, jokers=int(bool(high.wild_prime) and not high.by_judge))
    hands: list[tuple[Sequence[int], int]]
    if table.choice == DIFFERENT_SUITS:  # where every suit matters
        hands = list(zip(combinations(deck.ids[::-1], most), repeat(1)))
    else:
        hands = [
            (example_of(hand, wilds), _ways(hand) * comb(len(deck.wild), len(wilds)))
            for size in range(fewest, min(high.plays, most) + 1)
            for hand, wilds in wild_classes(deck, size)
        ]
    if most > high.plays:  # it counts for nothing, but shows a change in the number of cards
        hands.append((example_of(*next(wild_classes(deck, most))), 0))
    for cards, ways in hands:
        if strength := ranker.rank(mask_of(cards), 0, False):
            key = prod(high.wild_prime if own in deck.wild else PRIMES[own // 4] for own in cards)
            points = high.points[strength] if high.points else None
            text = " ".join(NAMES[card] for card in cards)
            yield strength, high.category(strength), points, text, key, ways


def _ways(hand: HandClass) -> int:
    """To give suits to its ranks."""
    ranks, suited = hand
    in_one_suit = (4 if ranks else 1) * (len(set(ranks)) == len(ranks))
    in_any = prod(comb(4, copies) for copies in Counter(ranks).values())
    return in_one_suit if suited else in_any - in_one_suit
