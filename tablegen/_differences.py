"""A hand on which two tables disagree."""

from contextlib import suppress
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from lookup._cards import DIFFERENT_SUITS, MAX_CARDS, RANK_MASKS, RANKS, Deck, product_of
from lookup._errors import TableError, plural, quote
from lookup._tables import Table
from lookup._tables.camel import CamelTable, spelt
from lookup._tables.cards import CardTable
from lookup._tables.dice import DiceTable
from lookup._tables.places import FAMILIES
from tablegen._builders.cards import shown, wild_classes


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


def ranks_alike(found: Table, wanted: Table) -> bool:
    """Earlier releases packed dice games otherwise, and stored the dice to keep beside them."""
    is_dice = {FAMILIES.get(table.facts.get("kind", "")) for table in (found, wanted)} == {"dice"}
    with suppress(TableError):
        if is_dice and found.facts.get("house") == wanted.facts.get("house"):
            return _answers(found) == _answers(wanted)
    return False


def _answers(table: Table) -> dict[str, Answer]:
    family = FAMILIES.get(table.fact("kind"))
    if family == "dice":
        return _rolls(DiceTable(table))
    if family == "camel":
        return _camel_hands(CamelTable(table, jokers=False))
    return _hands(CardTable(table)) if family == "poker" and table.has("strengths") else {}


def _rolls(table: DiceTable) -> dict[str, Answer]:
    answers = {}
    for roll in combinations_with_replacement(range(table.faces, 0, -1), table.dice):
        text, strength = (
            ("" if table.faces < 10 else "-").join(map(str, roll)),
            table.strength(roll),
        )
        answers[text] = Answer(table.category(strength), table.points(strength), strength)
    return answers


def _hands(table: CardTable) -> dict[str, Answer]:
    high, most = table.high, table.total_sizes[-1]
    plays = min(high.plays, most)
    deck = Deck("", high.ranks, *table.wild_cards)
    hands = [
        hand for size in range(table.total_sizes[0], plays + 1) for hand in wild_classes(deck, size)
    ]
    if plays < table.longest_entry <= MAX_CARDS and table.choice != DIFFERENT_SUITS:
        hands.append(next(wild_classes(deck, most)))
    answers = {}
    for (ranks, suited), wilds in hands:
        plain = high.strengths[high.hash.slot(product_of(ranks) * high.wild_prime ** len(wilds))]
        flush = (
            high.flushes[RANK_MASKS * len(wilds) + sum(1 << rank for rank in ranks)]
            if suited
            else 0
        )
        strength = max(plain, flush) if high.one_probe else flush or plain
        # In badugi, only hands of different ranks and suits have entries of their own.
        if strength and not (suited and table.choice == DIFFERENT_SUITS):
            points = high.points[strength] if high.points else None
            answers[shown((ranks, suited), wilds)] = Answer(
                high.category(strength), points, strength
            )
    return answers


def _camel_hands(table: CamelTable) -> dict[str, Answer]:
    hands = map(bytes, combinations_with_replacement(range(len(RANKS)), 5))
    return {spelt(hand): Answer(table.category(hand), None, table.type_of(hand)) for hand in hands}
