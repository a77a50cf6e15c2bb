"""Reads a question that sets hands against a *vector*: a weight for each of the 1,326 hands."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import comb, ldexp, ulp
from sys import float_info
from typing import NamedTuple

from lookup._cards import FLOP, RIVER, TURN
from lookup._engine.protocol import LARGEST_POWER, Cards
from lookup._errors import InputError
from lookup._wording import plural
from lookup.poker._notation import read_masks
from lookup.poker._ranges import read_live_vector
from lookup.poker._spec import Spec

IN_TWO_HANDS = 4  # The cards that two players hold.
SMALLEST_WEIGHT = ulp(0)


class Position(NamedTuple):
    """Where the cards lie, as masks."""

    hand: int  # It is 0 where the question is about every hand.
    board: int
    deck: int

    @property
    def to_come(self) -> int:
        return RIVER - self.board.bit_count()

    def runouts_of_two_hands(self) -> int:
        """The ways to finish the board, once two hands are dealt from the deck."""
        return comb(self.deck.bit_count() - IN_TWO_HANDS, self.to_come)


class Opponent(NamedTuple):
    weights: array[float]  # They are light enough to be summed.
    power: int  # The true weights are these times this power of two.
    is_empty: bool


def read_position(
    spec: Spec,
    board: Cards,
    dead: Cards = (),
    hands: Sequence[Cards] = (),
    needs_flop_or_turn: bool = False,
) -> Position:
    """`hands` holds the hand that the question is about, if there is one."""
    if spec.range_size != 2 or spec.full_board != RIVER or spec.low:
        needs = "this needs two cards in hand and a board of five"
        raise InputError(f"{needs}, which {spec.title} lacks")

    hand_masks, board_mask, deck = read_masks(spec, hands, board, dead)
    hand = hand_masks[0] if hands else 0
    if hands and hand.bit_count() != 2:
        raise InputError(f"expected 2 cards in hand, found {hand.bit_count()}")

    on_board = board_mask.bit_count()
    if needs_flop_or_turn and on_board not in (FLOP, TURN):
        raise InputError(f"expected a flop or a turn, found {plural(on_board, 'card')}")
    if on_board > RIVER:
        raise InputError(f"expected a board of at most {RIVER} cards, found {on_board}")

    needed = IN_TWO_HANDS + RIVER - on_board
    if deck.bit_count() < needed:
        raise InputError(f"this deal needs {needed} more cards, but {deck.bit_count()} are left")
    return Position(hand, board_mask, deck)


def read_opponent(spec: Spec, opponent: object, deck: int, may_be_empty: bool) -> Opponent:
    weights, heaviest = read_live_vector(spec, opponent, deck, "opponent", may_be_empty)
    if heaviest <= 2.0**LARGEST_POWER:
        return Opponent(weights, power=0, is_empty=not heaviest)

    # Dividing by two to this power brings even the largest float down to `2**LARGEST_POWER`.
    power = float_info.max_exp - LARGEST_POWER
    for place, weight in enumerate(weights):
        if weight:
            # A hand stays in the range, however light it becomes.
            weights[place] = max(ldexp(weight, -power), SMALLEST_WEIGHT)
    return Opponent(weights, power, is_empty=False)
