"""One equity question, asked again for each of many hands."""

from typing import Any

from lookup._cards.pots import POT
from lookup._cards.suits import IDENTITY
from lookup._engine.protocol import Request
from lookup._engine.python.enumeration import enumerate_deals
from lookup._engine.python.random import split_mix
from lookup._engine.python.ranker import Ranker
from lookup._engine.python.sampling import sample_deals

ALL = 1 << 62


def share_rows(
    ranker: Ranker, request: Request, masks: Any, how: tuple[Any, ...], seed: int, out: Any
) -> None:
    """The first player's share, given each row's two masks as its cards and the board.

    `how` is the `by_class` and `random` of `enumerate_deals`; or the `clusters`, `boards` and
    `keeps_hands` of `sample_deals`.
    """
    first: Any = request.players[0]
    whole, seeds = request.deck | request.board | first, split_mix(seed)
    for row, (hand, board) in enumerate(masks.tolist()):
        players = hand, *request.players[1:]
        own = request._replace(players=players, board=board, deck=whole & ~(hand | board))
        if len(how) == 2:
            totals = enumerate_deals(ranker, own, how[0], how[1], IDENTITY, 0, ALL)
        else:
            totals, _ = sample_deals(ranker, own, next(seeds), how[0], how[1], how[2], ALL)
        out[row] = totals.shares[0] / POT / totals.deals
