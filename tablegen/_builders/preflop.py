"""Exact counts for every hold'em hand against every other, before the flop."""

from itertools import combinations, permutations

from lookup._tables.keys import SUIT_SHIFTS, mask_of, matchup_key
from lookup._tables.places import open_shipped
from tablegen._builders import Report, poker
from tablegen._packing import pack
from tablegen._perfect_hash import distinct
from tablegen._rules.variants import HOLDEM

Matchup = tuple[int, int]


def fingerprint() -> bytes:
    return poker.fingerprint(HOLDEM)


def build(report: Report) -> bytes:
    # Only this table is counted by the runtime, which must not load for the others.
    from lookup import ENGINE, TableError
    from lookup.poker._exact import count_matchups

    if ENGINE != "native":
        raise TableError("building the preflop table needs the native engine")
    holdem = open_shipped(HOLDEM.name)
    holdem.require(holdem.fingerprint == fingerprint(), "it was built from other rules")

    report("listing matchups")
    by_key = matchups()
    wins, ties = {}, {}
    for key, counts in zip(by_key, count_matchups(by_key.values()), strict=True):
        wins[key], ties[key] = counts
        report(f"matchup {len(wins):,} of {len(by_key):,}")
    facts = {"name": "preflop", "kind": "preflop", "matchups": len(by_key)}
    return pack(fingerprint(), facts, {}, {"wins": ("I", wins), "ties": ("I", ties)})


def matchups() -> dict[int, Matchup]:
    """One of each matchup up to suits and seats, seated so that its key is the lower."""
    hands = [mask_of(cards) for cards in combinations(range(52), 2)]
    classes = {
        _renamed(first, second)
        for first in {_renamed(hand, 0)[0] for hand in hands}
        for second in hands
        if not first & second
    }
    if not distinct([matchup_key(*matchup) for matchup in classes]):
        raise AssertionError("two different matchups share a key")
    seated = (
        min(permutations(matchup), key=lambda pair: matchup_key(*pair)) for matchup in classes
    )
    return dict(sorted((matchup_key(a, b), _renamed(a, b)) for a, b in seated))


def _renamed(first: int, second: int) -> Matchup:
    """The one spelling that a matchup has under every renaming of suits."""
    suits = sorted((first >> shift & 0xFFFF, second >> shift & 0xFFFF) for shift in SUIT_SHIFTS)
    placed = list(zip(suits, SUIT_SHIFTS, strict=True))
    return sum(a << shift for (a, _), shift in placed), sum(b << shift for (_, b), shift in placed)
