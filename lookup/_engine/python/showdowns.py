"""Many deals in one call: sharing their pots, and counting their winners."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from lookup._arrays import rows_of
from lookup._cards import NO_CARD, mask_of
from lookup._engine.protocol import HEAVIEST, NOISE
from lookup._engine.python.deals import split_of
from lookup._engine.python.ranking import Ranker
from lookup._errors import InputError
from lookup._pots import halves, layers, leader

if TYPE_CHECKING:
    from lookup._hints import Buffer


def share_pots(
    ranker: Ranker,
    hands: memoryview,
    players: int,
    boards: memoryview,
    out: memoryview,
    folded: Buffer | None,
    bets: Buffer | None,
) -> int:
    """Write each player's share of each deal, whose hands lie side by side in one row of ids.

    `folded` has a byte for each deal and player, and `bets` a double. With bets, it writes payouts.
    Returns the first bad deal, or -1.
    """
    has_folded = bytes(len(hands) * players) if folded is None else memoryview(folded).tobytes()
    all_bets = None if bets is None else array("d", memoryview(bets).tobytes()).tolist()
    shares = array("d")
    for deal, (ids, board) in enumerate(zip(rows_of(hands), rows_of(boards), strict=True)):
        seats = slice(deal * players, (deal + 1) * players)
        size = len(ids) // players
        live = {
            player: ids[player * size : (player + 1) * size]
            for player, is_out in enumerate(has_folded[seats])
            if not is_out
        }
        try:
            shares.extend(_pay(ranker, players, live, board, all_bets and all_bets[seats]))
        except InputError:
            return deal
    out.cast("B")[:] = shares.tobytes()
    return -1


def _pay(
    ranker: Ranker,
    players: int,
    live: dict[int, tuple[int, ...]],
    board: Sequence[int],
    bets: list[float] | None,
) -> list[float]:
    """The floats are added in the order that the C adds them, so that the last digits agree."""
    cards = [card for group in (*live.values(), board) for card in group]
    if not live or len(ranker.deck_ids.intersection(cards)) < len(cards):
        raise InputError("bad cards")
    high = [0] * players
    low = [0] * players
    for strengths, lookup in zip((high, low), ranker.lookups, strict=False):
        for player, hand in live.items():
            strengths[player] = lookup.rank(mask_of(hand), mask_of(board))

    if bets is None:
        pots, taken = [(1.0, tuple(live))], [0.0] * players
    else:
        has_stayed = [player in live for player in range(players)]
        pots, taken = layers(_without_noise(bets, has_stayed), has_stayed, merges=False)

    for amount, contenders in reversed(pots):
        high_winners, low_winners = halves(contenders, high, low)
        if bets is None:
            is_halved = len(ranker.lookups) > 1
        else:
            is_halved = any(low[player] for player in contenders)
        parts = [high_winners, low_winners] if is_halved else [high_winners]
        for winners in parts:
            for winner in winners:
                taken[winner] += amount / len(parts) / len(winners)
    return taken


def _without_noise(bets: list[float], has_stayed: list[bool]) -> list[float]:
    """The same bets, checked. Those that are equal to 15 digits are made equal."""
    for bet, is_live in zip(bets, has_stayed, strict=True):
        if not 0 <= bet <= HEAVIEST or (is_live and not bet):
            raise InputError("bad bets")
    rising = sorted(range(len(bets)), key=bets.__getitem__)
    for lower, higher in pairwise(rising):
        if bets[higher] - bets[lower] <= bets[higher] * NOISE:
            bets[higher] = bets[lower]
    return bets


def count_winners(
    ranker: Ranker, deals: memoryview, players: int, hand_size: int
) -> tuple[int, ...]:
    """The wins of each player, and then the draws, in rows of hands and then a board.

    The hand of an empty seat is all NO_CARD. Two players may hold the same card.
    """
    outcomes = Counter[int | None]()
    starts = range(0, players * hand_size, hand_size)
    if len(ranker.lookups) == 1:
        # With no low, the best strength is the largest share.
        for deal in rows_of(deals):
            board = deal[players * hand_size :]
            hands = [deal[start : start + hand_size] for start in starts]
            strengths = [ranker.read_strength(hand, board) or 0 for hand in hands]
            outcomes[leader(strengths)] += 1
    else:
        for deal in rows_of(deals):
            live = [player for player in range(players) if deal[starts[player]] != NO_CARD]
            masks = [mask_of(deal[starts[player] : starts[player] + hand_size]) for player in live]
            winner = leader(split_of(ranker, masks, mask_of(deal[players * hand_size :])))
            outcomes[None if winner is None else live[winner]] += 1
    return tuple([outcomes[player] for player in (*range(players), None)])
