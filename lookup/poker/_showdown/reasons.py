"""Why a pot goes where it does, in words."""

from collections.abc import Mapping

from lookup._cards import NAMES, ids_of
from lookup._errors import listed
from lookup._tables.cards import StrengthTable
from lookup.poker._hands.wording import difference
from lookup.poker._spec import Spec
from lookup.poker.results import Hand


def reason(spec: Spec, hands: Mapping[int, Hand], board: int) -> str:
    """`hands` are those in contention, by player."""
    high = _for_half(spec.high, hands, board)
    if not spec.low:
        return high
    lows = {player: hand.low for player, hand in hands.items() if hand.low}
    return f"High: {high} Low: {_for_half(spec.low, lows, board) if lows else 'nobody has one.'}"


def _for_half(table: StrengthTable, hands: Mapping[int, Hand], board: int) -> str:
    best, *beaten = sorted({hand.strength for hand in hands.values()}, reverse=True)
    winners = {player + 1: hand for player, hand in hands.items() if hand.strength == best}
    edge = difference(table, best, beaten[0]) if beaten else None
    if len(winners) == 1:
        return f"Player {min(winners)} wins: {edge or 'no other hand is in contention'}."
    shown = sorted([NAMES[card] for card in ids_of(board)])
    if all(sorted(hand.cards) == shown for hand in winners.values()):
        why = f"{'both' if len(winners) == 2 else 'all'} play the board"
    else:
        why = f"equal hands ({next(iter(winners.values())).title.lower()})"
    rest = f"; against the rest, {edge}" if edge else ""
    return f"Players {listed(winners, 'and')} tie: {why}{rest}."
