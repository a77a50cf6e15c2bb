"""The builders of hold'em's tables `preflop` and `starting-hands`, and the check of `preflop`.

A *matchup* is two hands of two cards, as masks. `preflop` holds the first hand's wins and the ties
over every board. `starting-hands` orders the 169 classes of hands by how they fare against any.
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from lookup._cards import FIRST_JOKER, NAMES, RANKS, RIVER, SUITS, ids_of, mask_of
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import NOBODY, Request, Totals, WeightedHands
from lookup._errors import TableError
from lookup._jobs import run_jobs, thread_count
from lookup._suits import COMBINATIONS, PLACES, canonical, matchup_key
from lookup._tables.cards import CardTable
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped
from tablegen._builders.poker_format import poker_recipe
from tablegen._builders.rankers import ranker_of
from tablegen._builders.recipe import Recipe, Report
from tablegen._packing import distinct, pack
from tablegen._rules.variants import HOLDEM

Matchup = tuple[int, ...]

HOLDEM_RECIPE = poker_recipe(HOLDEM, house=False)  # Both tables here have its fingerprint.
SAMPLE = 256 if NATIVE else 4  # A check that does not name `preflop` counts so many matchups.
COUNTING_SHARE = 0.9  # Counting takes about this share of the build, and hashing the rest.

# `starting-hands` is built from the latest `preflop`, which may have been written to any folder.
_latest_preflop: bytes | None = None


class WrongMatchup(NamedTuple):
    hands: str
    explanation: str


# Counting


def matchups() -> dict[int, Matchup]:
    """Return one of each matchup, up to suits and the order of the hands, by rising key."""
    if not NATIVE:
        problem = "can only be counted by the native engine, which needs a C compiler"
        advice = "install one and then handrank again, or take preflop.tbl from a release"
        raise TableError(f"the table preflop {problem}: {advice}")

    first_hands = {canonical(hand)[0] for hand in COMBINATIONS}
    classes = set()
    for first, second in product(first_hands, COMBINATIONS):
        if not first & second:
            classes.add(canonical(first, second))
    if not distinct([matchup_key(*matchup) for matchup in classes]):
        raise AssertionError("two different matchups share a key")

    by_key = {}
    for matchup in classes:
        stored = _in_stored_order(*matchup)
        by_key[matchup_key(*stored)] = canonical(*stored)
    return dict(sorted(by_key.items()))


def _in_stored_order(first: int, second: int) -> Matchup:
    """Of the two orders of the hands, the table holds the one with the lower key."""
    if matchup_key(second, first) < matchup_key(first, second):
        return second, first
    return first, second


def count_matchups(pairs: Iterable[Matchup]) -> Iterator[tuple[int, int]]:
    """Yield the first hand's wins and the ties, by hold'em's rules as they are now."""
    holdem = Table(HOLDEM_RECIPE.build(lambda stage, done: None), HOLDEM.name, "")
    deck, ranker = ranker_of(CardTable(holdem))
    shortcuts = (True, NOBODY)  # Boards are counted by class, and no player is random.
    steps = (b"", 0, 1)  # No symmetry is used, and the one step then covers every board.

    def count(hands: Matchup) -> tuple[int, int]:
        request = Request(hands, hand_size=2, board=0, to_come=RIVER, deck=deck.mask - sum(hands))
        totals = Totals(*engine.enumerate_deals(ranker, request, shortcuts, steps))
        return int(totals.wins[0]), int(totals.ties[0])

    return run_jobs(count, pairs, thread_count(None))


def _build_preflop(report: Report) -> bytes:
    global _latest_preflop

    by_key = matchups()
    wins = {}
    ties = {}
    for key, counts in zip(by_key, count_matchups(by_key.values()), strict=True):
        wins[key], ties[key] = counts
        done = len(wins)
        report(f"matchup {done:,} of {len(by_key):,}", COUNTING_SHARE * done / len(by_key))

    facts = {"name": "preflop", "kind": "preflop", "matchups": len(by_key)}
    entries = {"wins": ("I", wins), "ties": ("I", ties)}
    _latest_preflop = pack(HOLDEM_RECIPE.fingerprint(), facts, {}, entries)
    return _latest_preflop


# Checking


def wrong_matchup(table: Table, counts_all: bool) -> WrongMatchup | None:
    """Count all the matchups afresh, or a sample, and return one that the table has wrong."""
    perfect_hash, wins, ties = table.matchups()
    pairs = list(matchups().values()) if counts_all else _sample_of_matchups()

    for pair, fresh in zip(pairs, count_matchups(pairs), strict=True):
        slot = perfect_hash.slot(matchup_key(*pair))
        stored = (wins[slot], ties[slot])
        if stored != fresh:
            hands = " against ".join(_hand_text(hand) for hand in pair)
            explanation = f"{hands} has the wins and ties {stored} in the table, and {fresh} afresh"
            return WrongMatchup(hands, explanation)
    return None


def _sample_of_matchups() -> list[Matchup]:
    pairs = []
    for index in range(len(COMBINATIONS)):
        # Neither stride has a factor in common with the number of hands, so no hand recurs.
        first = COMBINATIONS[5 * index % len(COMBINATIONS)]
        second = COMBINATIONS[641 * index % len(COMBINATIONS)]
        if not first & second:
            pairs.append(_in_stored_order(first, second))
    return pairs[:SAMPLE]


def _hand_text(hand: int) -> str:
    return "".join(NAMES[card] for card in ids_of(hand))


# The order of starting hands


def _build_starting_hands(report: Report) -> bytes:
    class_numbers = _starting_classes()
    examples = _even_range(class_numbers)
    players = (examples, _even_range(COMBINATIONS))
    deck = mask_of(range(FIRST_JOKER))
    request = Request(players, hand_size=2, board=0, to_come=RIVER, deck=deck)

    report("summing matchups", 0)
    # The engine fills these, at the place of each of the first player's hands.
    deals_met = array("d", [0]) * len(COMBINATIONS)
    winnings = array("d", [0]) * len(COMBINATIONS)
    engine.sum_matchups(request, _current_preflop(report).matchups(), deals_met, winnings)

    # Every class meets as many deals, and the winnings are whole numbers, so they compare exactly.
    best_first = sorted(examples.hands, key=lambda hand: -winnings[PLACES[hand]])
    order = array("B", [class_numbers[hand] for hand in best_first])
    facts = {"name": "starting-hands", "kind": "order"}
    return pack(HOLDEM_RECIPE.fingerprint(), facts, {"order": order}, {})


def _starting_classes() -> dict[int, int]:
    """Map one hand of each class to the class's number, which is its cell in a grid of ranks.

    The hand is suited if its row is the higher rank.
    """
    numbers = {}
    for row, column in product(range(len(RANKS)), repeat=2):
        second_suit = 0 if row > column else 1
        hand = mask_of([len(SUITS) * row, len(SUITS) * column + second_suit])
        numbers[hand] = len(RANKS) * row + column
    return numbers


def _even_range(hands: Iterable[int]) -> WeightedHands:
    masks = array("Q", sorted(hands))
    weights = array("d", [1]) * len(masks)
    return WeightedHands(masks, weights, lightest=1, heaviest=1)


def _current_preflop(report: Report) -> Table:
    """Return a `preflop` that follows today's rules, counting one only if there is none."""
    if _latest_preflop:
        return Table(_latest_preflop, "preflop", "")

    try:
        shipped = open_shipped("preflop")
    except TableError:
        shipped = None
    if shipped is not None and shipped.fingerprint == HOLDEM_RECIPE.fingerprint():
        return shipped
    return Table(_build_preflop(report), "preflop", "")


PREFLOP = Recipe("preflop", HOLDEM_RECIPE.fingerprint, _build_preflop)
STARTING_HANDS = Recipe("starting-hands", HOLDEM_RECIPE.fingerprint, _build_starting_hands)
