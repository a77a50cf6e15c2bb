"""The table of every two hold'em hands before the flop, and the equity of two known ones."""

from __future__ import annotations

from lookup._pots import POT
from lookup._suits import matchup_key
from lookup._tables.holdem import read_preflop
from lookup.poker.results import Equity

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._cards import PerfectHash
    from lookup.poker._spec import Spec

BOARDS = 1_712_304
PREFLOP_GAMES = ("holdem", "any-size")  # These rank seven cards as the preflop table does.


def suits_preflop_table(spec: Spec) -> bool:
    return spec.is_like_holdem and spec.name in PREFLOP_GAMES


def two_known_hands(spec: Spec, players: object) -> Equity | None:
    """The equity of two hands of two cards, with no board; or None for any other players.

    This commonest question skips the planner, whose import would be most of a first answer.
    """
    read = spec.ranker.read_players(players, (), (), 2) if suits_preflop_table(spec) else None
    if not read or [hand.bit_count() for hand in read[0]] != [2, 2]:
        return None
    first, second = read[0]
    key = matchup_key(first, second)
    swapped_key = matchup_key(second, first)

    perfect_hash, all_wins, all_ties = preflop_table()
    slot = perfect_hash.slot(min(key, swapped_key))
    ties = all_ties[slot]
    wins = (all_wins[slot], BOARDS - all_wins[slot] - ties)
    if swapped_key < key:
        wins = wins[::-1]
    # The planner divides in this order too, so the last digits agree.
    shares = tuple([(won * POT + ties * POT // 2) / POT / BOARDS for won in wins])
    return Equity(
        shares=shares, wins=wins, ties=(ties, ties), errors=(0.0, 0.0), deals=BOARDS, exact=True
    )


_tables: list[tuple[PerfectHash, memoryview, memoryview]] = []


def preflop_table() -> tuple[PerfectHash, memoryview, memoryview]:
    """It is read when it is first needed. Importing `functools.cache` would cost as much again."""
    if not _tables:
        _tables.append(read_preflop().matchups())
    return _tables[0]
