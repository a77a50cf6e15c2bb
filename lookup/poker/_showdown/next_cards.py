"""The next cards that put a player alone in the lead."""

from itertools import compress
from math import factorial
from operator import gt
from typing import Any

from lookup._cards import FLOP, NAMES, TURN
from lookup._cards.pots import split_pot
from lookup._errors import InputError
from lookup._support.iterables import as_list
from lookup.poker._notation import read_cards, read_masks, rereadable
from lookup.poker._showdown.judging import MAX_HANDS, parse_hands
from lookup.poker._spec import Spec


def outs(spec: Spec, hands: Any, board: Any, dead: Any) -> tuple[tuple[str, ...], ...]:
    if not spec.full_board:
        raise InputError(f"{spec.name} has no board, and so no outs")
    hands, board = list(map(rereadable, as_list(hands, "hands", MAX_HANDS))), rereadable(board)
    try:
        held, shown, deck = read_masks(spec, hands, board, dead)
    except InputError:
        _refuse(spec, hands, board)  # it says whose cards are at fault
        raise
    size = shown.bit_count()
    if size not in (FLOP, TURN) or len(held) < 2 or not all(held):
        _refuse(spec, hands, board)
    counts = set(map(int.bit_count, held))
    if len(counts) > 1 or min(counts) not in spec.full_hands:
        _refuse(spec, hands, board)
    for count in counts:
        spec.check_size(count, size + 1)
    # A row for each player, and a column for each id. A card that cannot come gives all 0.
    rows = [spec.ranker.rank_next(hand, shown, deck, False) for hand in held]
    if spec.low:
        lows = [spec.ranker.rank_next(hand, shown, deck, True) for hand in held]
        pot = 2 * factorial(len(held))
        columns = zip(zip(*rows, strict=True), zip(*lows, strict=True), strict=True)
        rows = list(zip(*[split_pot(high, low, pot) for high, low in columns], strict=True))
    found = []
    for who, row in enumerate(rows):
        others = rows[:who] + rows[who + 1 :]
        best = map(max, *others) if len(others) > 1 else others[0]
        found.append(tuple(compress(NAMES, map(gt, row, best)))[::-1])
    return tuple(found)


def _refuse(spec: Spec, hands: list[Any], board: Any) -> None:
    if (shown := len(read_cards(spec.deck, board))) not in (FLOP, TURN):
        raise InputError(f"outs need a board of {FLOP} or {TURN} cards, found {shown}")
    if len(parse_hands(spec, hands, board)[0]) < 2:
        raise InputError("outs need at least 2 hands, found 1")
