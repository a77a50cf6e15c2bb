"""Exact counts for every hold'em hand against every other, before the flop."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from lookup._cards import MAX_CARDS, ONE_PROBE, Deck, mask_of
from lookup._cards.suits import canonical, matchup_key
from lookup._engine import NATIVE, engine, load_ranker
from lookup._engine.protocol import NOBODY, Request
from lookup._errors import TableError
from lookup._support.jobs import run_jobs, thread_count
from lookup._tables import Table, open_shipped
from lookup._tables.cards import StrengthTable
from tablegen._builders import Report, poker
from tablegen._packing.encoding import pack
from tablegen._packing.hashing import distinct
from tablegen._rules.variants import HOLDEM

Matchup = tuple[int, ...]


def fingerprint() -> bytes:
    return poker.fingerprint(HOLDEM)


def build(report: Report) -> bytes:
    if not NATIVE:
        raise TableError("building the preflop table needs the native engine")
    holdem = open_shipped(HOLDEM.name)
    holdem.require(holdem.fingerprint == fingerprint(), "it was built from other rules")

    report("listing matchups", 0)
    by_key = matchups()
    wins, ties = {}, {}
    for key, counts in zip(by_key, count_matchups(holdem, by_key.values()), strict=True):
        wins[key], ties[key] = counts
        report(f"matchup {len(wins):,} of {len(by_key):,}", 0.9 * len(wins) / len(by_key))
    facts = {"name": "preflop", "kind": "preflop", "matchups": len(by_key)}
    return pack(fingerprint(), facts, {}, {"wins": ("I", wins), "ties": ("I", ties)})


def count_matchups(holdem: Table, pairs: Iterable[Matchup]) -> Iterator[tuple[int, int]]:
    """The first hand's wins, and the ties."""
    deck = Deck(HOLDEM.name)
    arrays = StrengthTable(holdem).arrays
    ranker = engine.Ranker(int, ())  # it reads no cards and is never pickled
    load_ranker(ranker, deck, arrays, None, (ONE_PROBE, 5, MAX_CARDS), sizes=bytes(MAX_CARDS + 1))

    def count(hands: Matchup) -> tuple[int, int]:
        request = Request(hands, hand_size=2, board=0, to_come=5, deck=deck.mask - sum(hands))
        totals = engine.enumerate_deals(ranker, request, True, NOBODY, b"", 0, 1)
        return int(totals.wins[0]), int(totals.ties[0])

    return run_jobs(count, pairs, thread_count(None, NATIVE))


def matchups() -> dict[int, Matchup]:
    """One of each matchup up to suits and order, in the order in which its key is the lower."""
    hands = [mask_of(cards) for cards in combinations(range(52), 2)]
    classes = {
        canonical(first, second)
        for first in {canonical(hand)[0] for hand in hands}
        for second in hands
        if not first & second
    }
    if not distinct([matchup_key(*matchup) for matchup in classes]):
        raise AssertionError("two different matchups share a key")
    ordered = (
        min(permutations(matchup), key=lambda pair: matchup_key(*pair)) for matchup in classes
    )
    return dict(sorted((matchup_key(a, b), canonical(a, b)) for a, b in ordered))
