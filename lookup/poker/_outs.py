"""Outs: the next cards after which a player is alone in the lead."""

from __future__ import annotations

from itertools import compress
from math import factorial
from operator import gt

from lookup._cards import FLOP, NAMES, TURN
from lookup._errors import InputError
from lookup._inputs import as_list
from lookup._pots import split_pot
from lookup.poker._notation import read_cards, read_masks, rereadable
from lookup.poker._showdown import MAX_HANDS, parse_hands

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from lookup.poker._notation import Cards
    from lookup.poker._spec import Spec

    ByCard = tuple[int, ...]  # A number for each id. It is 0 for a card that cannot come.


def outs(
    spec: Spec, hands: Iterable[Cards], board: Cards, dead: Cards
) -> tuple[tuple[str, ...], ...]:
    if not spec.full_board:
        raise InputError(f"{spec.name} has no board, and so no outs")
    held, board_mask, deck = _read_deal(spec, hands, board, dead)

    standings = [spec.ranker.rank_next(hand, board_mask, deck, False) for hand in held]
    if spec.low:
        lows = [spec.ranker.rank_next(hand, board_mask, deck, True) for hand in held]
        standings = _shares_of_pot(standings, lows)

    found = []
    for player, standing in enumerate(standings):
        others = standings[:player] + standings[player + 1 :]
        best_of_others = map(max, *others) if len(others) > 1 else others[0]
        leading_cards = tuple(compress(NAMES, map(gt, standing, best_of_others)))
        found.append(leading_cards[::-1])
    return tuple(found)


def _shares_of_pot(highs: list[ByCard], lows: list[ByCard]) -> list[ByCard]:
    """In hi-lo, the leader is the player with the largest share."""
    pot = 2 * factorial(len(highs))  # Each half of this splits evenly among any winners.
    after_each_card = zip(zip(*highs, strict=True), zip(*lows, strict=True), strict=True)
    shares = [split_pot(high, low, pot) for high, low in after_each_card]
    return list(zip(*shares, strict=True))


def _read_deal(
    spec: Spec, hands: Iterable[Cards], board: Cards, dead: Cards
) -> tuple[Sequence[int], int, int]:
    """The hands, the board and the rest of the deck, as masks."""
    players = [rereadable(hand) for hand in as_list(hands, "hands", MAX_HANDS)]
    board = rereadable(board)
    try:
        held, board_mask, deck = read_masks(spec, players, board, dead)
    except InputError:
        _check_slowly(spec, players, board)
        raise

    on_board = board_mask.bit_count()
    sizes = {hand.bit_count() for hand in held}
    are_usual_hands = len(held) > 1 and len(sizes) == 1 and min(sizes) in spec.full_hands
    if not (are_usual_hands and on_board in (FLOP, TURN)):
        _check_slowly(spec, players, board)
    for size in sizes:
        spec.check_size(size, on_board + 1)
    return held, board_mask, deck


def _check_slowly(spec: Spec, hands: Sequence[Cards], board: Cards) -> None:
    """Read the cards player by player, so that an error can say whose are at fault."""
    on_board = len(read_cards(spec.deck, board))
    if on_board not in (FLOP, TURN):
        raise InputError(f"outs need a board of {FLOP} or {TURN} cards, found {on_board}")
    live, _ = parse_hands(spec, hands, board)
    if len(live) < 2:
        raise InputError("outs need at least 2 hands, found 1")
