"""Whether tables are there, whole, and made from their rules."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations_with_replacement
from pathlib import Path
from typing import Literal, NamedTuple, Self

from lookup._cards import DIFFERENT_SUITS, MAX_CARDS, RANK_MASKS, RANKS, Deck, product_of
from lookup._errors import TableError, plural, printable, quote
from lookup._tables import (
    CamelTable,
    CardTable,
    DiceTable,
    Table,
    places,
    shipped_folder,
    spelt,
    table_path,
)
from lookup._tables.places import FAMILIES, OWN_REMEDY
from tablegen._builders import Recipe
from tablegen._builders.cards import shown, wild_classes
from tablegen._catalog import SHIPPED, Folder, What, is_shipped, path_for, recipes_for

Kind = Literal["missing", "damaged", "other rules", "no rules"]


class Problem(str):
    """A sentence about one table, with its facts as attributes."""

    __module__ = "tablegen"

    table: str
    kind: Kind
    hand: str | None  # one that the table and the rules rank differently

    def __new__(cls, text: str, table: str, kind: Kind, hand: str | None = None) -> Self:
        problem = super().__new__(cls, text)
        problem.table, problem.kind, problem.hand = table, kind, hand
        return problem

    def __reduce__(self) -> tuple[object, ...]:
        return Problem, (str(self), self.table, self.kind, self.hand)


@dataclass(frozen=True)
class Check:
    __module__ = "tablegen"

    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(self.problems) or "ok"


class Checked(NamedTuple):
    name: str
    problem: Problem | None
    rebuilt: bool  # if not, its answers were not compared with any rules'
    shipped: bool


def check(*what: What, folder: Folder = None) -> Check:
    """Compare the tables of names, rules, or files of rules with a fresh build. True if `.ok`.

    With none, check the shipped tables and the user's, or those in `folder`. A table whose rules
    are not at hand may be stale, which is a problem too.
    """
    return Check(tuple(each.problem for each in check_each(what, folder) if each.problem))


def check_each(what: Sequence[What], folder: Folder) -> Iterator[Checked]:
    recipes, others = recipes_for(what), list[str]()
    where = places.user_folder() if folder is None else os.fsdecode(folder)
    if not what:
        others = places.names_in(where)
        if folder is None or Path(where).resolve() == Path(shipped_folder()).resolve():
            recipes = list(SHIPPED.values())
        else:
            recipes = [SHIPPED[name] for name in others if _holds_shipped(where, name)]
        if folder is not None:
            others = [name for name in others if SHIPPED.get(name) not in recipes]
        if not recipes and not others:
            text = f"tables are missing: the folder {printable(where)} holds none"
            yield Checked("", Problem(text, "", "missing"), rebuilt=False, shipped=False)
    for recipe in recipes:
        problem = find_problem(recipe, path_for(recipe, folder), rebuild=not recipe.slow)
        yield Checked(recipe.name, problem, not recipe.slow, is_shipped(recipe))
    for name in others:
        found = _open(name, table_path(where, name), OWN_REMEDY)
        if not isinstance(found, Problem):
            text = f"the table {printable(found.path)} is whole, but may be stale"
            found = Problem(f"{text}; name its rules to check it", name, "no rules")
        yield Checked(name, found, rebuilt=False, shipped=False)


def find_problem(recipe: Recipe, path: str, rebuild: bool) -> Problem | None:
    """Without `rebuild`, only as far as the checksum and the fingerprint can tell."""
    name = recipe.name
    remedy = f"run `tablegen build {name}` to rebuild it" if is_shipped(recipe) else OWN_REMEDY
    table = _open(name, path, remedy)
    if isinstance(table, Problem):
        return table
    fresh = Table(recipe.build(lambda stage, done: None), name, remedy) if rebuild else None
    kind: Kind
    if table.facts.get("name") != name:
        kind, what = "other rules", f"was built from other rules, under another name than {name}"
    elif table.fingerprint != recipe.fingerprint():
        kind, what = "other rules", "was built from other rules"
    elif fresh and fresh.data != table.data and not ranks_alike(table, fresh):
        kind, what = "damaged", "is damaged (it differs from a fresh build)"
    else:
        return None
    hand, how = (fresh and difference(table, fresh)) or (None, "")
    text = f"the table {printable(path)} {what}{how and ': '}{how}; {remedy}"
    return Problem(text, name, kind, hand)


def _open(name: str, path: str, remedy: str) -> Table | Problem:
    try:
        return Table.read(path, remedy)
    except TableError as error:
        return Problem(str(error), name, "damaged" if os.path.exists(path) else "missing")


def _holds_shipped(folder: str, name: str) -> bool:
    with suppress(TableError):
        if name in SHIPPED and "house" in Table.read(table_path(folder, name), "").facts:
            return False
    return name in SHIPPED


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
        joiner, strength = "-" * (table.faces > 9), table.strength(roll)
        answer = Answer(table.category(strength), table.points(strength), strength)
        answers[joiner.join(map(str, roll))] = answer
    return answers


def _hands(table: CardTable) -> dict[str, Answer]:
    high, most = table.high, table.total_sizes[-1]
    plays = min(high.plays, most)
    deck = Deck("", high.ranks, *table.wild_cards)
    sizes = range(table.total_sizes[0], plays + 1)
    hands = [hand for size in sizes for hand in wild_classes(deck, size)]
    if plays < table.longest_entry <= MAX_CARDS and table.choice != DIFFERENT_SUITS:
        hands.append(next(wild_classes(deck, most)))
    answers = {}
    for (ranks, suited), wilds in hands:
        plain = high.strengths[high.hash.slot(product_of(ranks) * high.wild_prime ** len(wilds))]
        flush = suited * high.flushes[RANK_MASKS * len(wilds) + sum({1 << rank for rank in ranks})]
        strength = max(plain, flush) if high.one_probe else flush or plain
        # In badugi, only hands of different ranks and suits have entries of their own.
        if strength and not (suited and table.choice == DIFFERENT_SUITS):
            points = high.points[strength] if high.points else None
            hand = shown((ranks, suited), wilds)
            answers[hand] = Answer(high.category(strength), points, strength)
    return answers


def _camel_hands(table: CamelTable) -> dict[str, Answer]:
    hands = map(bytes, combinations_with_replacement(range(len(RANKS)), 5))
    return {spelt(hand): Answer(table.category(hand), None, table.type_of(hand)) for hand in hands}
