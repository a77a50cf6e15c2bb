"""Building and checking hold'em's table `preflop`. `matchups.py` does the counting.

A *matchup* is two hands of two cards, as masks. `preflop` holds the first hand's wins and the ties
over every board.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from lookup._cards import NAMES, RIVER, SUIT_SHIFTS, ids_of
from lookup._engine import NATIVE, engine
from lookup._engine.protocol import NOBODY, Request, Totals
from lookup._errors import TableError
from lookup._jobs import run_jobs, thread_count
from lookup._suits import COMBINATIONS, SUIT, canonical, matchup_key
from lookup._tables.cards import CardTable
from lookup._tables.file import Table
from lookup._tables.shipped import open_shipped
from tablegen._builders.matchups import MatchupCounter
from tablegen._builders.poker_format import poker_recipe
from tablegen._builders.rankers import ranker_of
from tablegen._builders.recipe import Recipe, Report, unreported
from tablegen._packing import pack
from tablegen._rules.variants import HOLDEM

Matchup = tuple[int, ...]

HOLDEM_RECIPE = poker_recipe(HOLDEM, house=False)  # `preflop` has its fingerprint.
SAMPLE = 256 if NATIVE else 4  # The matchups that a check samples, unless it names `preflop`.
MATCHUPS_A_REPORT = 1000
COUNTING_SHARE = 0.9  # Counting takes about this share of the build, and hashing the rest.

# `starting-hands` is built from the latest `preflop`, which may have been written to any folder.
_latest_preflop: bytes | None = None


class WrongMatchup(NamedTuple):
    hands: str
    explanation: str


# Counting


def matchups() -> dict[int, Matchup]:
    """Return one of each matchup, up to suits and the order of the hands, by rising key."""
    # Up to suits, a matchup is what each suit gives to each hand, in no order.
    classes = set()
    first_hands = {canonical(hand)[0] for hand in COMBINATIONS}
    for first, second in product(first_hands, COMBINATIONS):
        if not first & second:
            suits = [(first >> shift & SUIT, second >> shift & SUIT) for shift in SUIT_SHIFTS]
            classes.add(tuple(sorted(suits)))

    by_key = {}
    for by_suit in classes:
        first, second = (_mask_of_suits(hand) for hand in zip(*by_suit, strict=True))
        by_key[matchup_key(first, second)] = first, second
    if len(by_key) < len(classes):
        raise AssertionError("two different matchups share a key")
    stored = [key for key, (first, second) in by_key.items() if key <= matchup_key(second, first)]
    return {key: by_key[key] for key in sorted(stored)}


def _mask_of_suits(ranks_by_suit: tuple[int, ...]) -> int:
    return sum([ranks << shift for ranks, shift in zip(ranks_by_suit, SUIT_SHIFTS, strict=True)])


def _in_stored_order(first: int, second: int) -> Matchup:
    """Of the two orders of the hands, the table holds the one with the lower key."""
    if matchup_key(second, first) < matchup_key(first, second):
        return second, first
    return first, second


def _holdem_table() -> CardTable:
    """Return hold'em's table, by its rules as they are now."""
    return CardTable(Table(HOLDEM_RECIPE.build(unreported), HOLDEM.name, ""))


def _build_preflop(report: Report) -> bytes:
    global _latest_preflop

    by_key = matchups()
    wins = {}
    ties = {}
    counter = MatchupCounter(_holdem_table().high)
    for done, (key, hands) in enumerate(by_key.items()):
        wins[key], ties[key] = counter.count(*hands)
        if done % MATCHUPS_A_REPORT == 0:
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

    for pair, fresh in zip(pairs, _count_by_engine(pairs), strict=True):
        slot = perfect_hash.slot(matchup_key(*pair))
        stored = (wins[slot], ties[slot])
        if stored != fresh:
            hands = " against ".join(_hand_text(hand) for hand in pair)
            explanation = f"{hands} has the wins and ties {stored} in the table, and {fresh} afresh"
            return WrongMatchup(hands, explanation)
    return None


def _count_by_engine(pairs: Iterable[Matchup]) -> Iterator[tuple[int, int]]:
    """Have the engine deal the boards, which is a second method beside that of the build."""
    deck, ranker = ranker_of(_holdem_table())
    counts_boards_by_class = True
    random_player = NOBODY
    shortcuts = (counts_boards_by_class, random_player)

    # Without any symmetry of suits, a single step covers every board.
    symmetries, first_step, end_step = b"", 0, 1
    steps = (symmetries, first_step, end_step)

    def count(hands: Matchup) -> tuple[int, int]:
        request = Request(hands, hand_size=2, board=0, to_come=RIVER, deck=deck.mask - sum(hands))
        totals = Totals(*engine.enumerate_deals(ranker, request, shortcuts, steps))
        return int(totals.wins[0]), int(totals.ties[0])

    return run_jobs(count, pairs, thread_count(None))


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


def current_preflop(report: Report) -> Table:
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
