"""One poker game's tables, and the loops that use them."""

from __future__ import annotations

import struct

from lookup._engine.constants import FIRST_JOKER, ONE_PROBE
from lookup._engine.python import dealing, ranges
from lookup._engine.python.ranking import Ranking
from lookup._tables.keys import CARD_BITS, RANKS, SUITS, mask_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from lookup._engine.python.dealing import Seat
    from lookup._engine.python.ranking import Arrays
    from lookup.poker._cards import Cards
    from lookup.poker._game import Game

SEQUENCES = (list, tuple)


class Ranker:
    """Starts empty: its owner loads it when the first call is handed over."""

    def __init__(self, owner: Game) -> None:
        self._owner = owner
        self._sizes = b""
        self._folds: dict[type, dict[Any, tuple[int, int]]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return self._owner._reduce_ranker()

    def load(
        self,
        high: Arrays,
        low: Arrays | None,
        choice: int,
        primes: bytes,
        wild: int,
        sizes: bytes,
        spellings: bytearray,
        separators: bytes,
    ) -> None:
        """`primes` is by id, 0 for a card that the deck lacks; `wild` is a mask of cards.

        Bit n of `sizes[m]` allows m cards in hand with n on the board. The last two tables
        let the native engine read text.
        """
        by_id = {card: (CARD_BITS[card], prime) for card, prime in enumerate(primes) if prime}
        by_bit = dict(by_id.values())
        self._high = Ranking(high, choice, by_bit, wild)
        self._rankings = [self._high] + ([Ranking(low, choice, by_bit, wild)] if low else [])
        by_name = {
            case(RANKS[card // 4] + SUITS[card % 4]): fold
            for card, fold in by_id.items()
            for case in (str, str.upper, str.lower)
            if card < FIRST_JOKER
        }
        self._folds = {int: by_id, str: by_name}
        self._sizes = sizes

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""
        held: Any = cards.split() if type(cards) is str else cards
        shared: Any = board.split() if type(board) is str else board
        if type(held) in SEQUENCES and type(shared) in SEQUENCES:
            folds, mask, product = self._folds, 0, 1
            try:
                for card in held:
                    bit, prime = folds[type(card)][card]
                    mask |= bit
                    product *= prime
                hand = mask
                for card in shared:
                    bit, prime = folds[type(card)][card]
                    mask |= bit
                    product *= prime
                allowed = self._sizes[len(held)] >> len(shared) & 1
            except LookupError:
                allowed = 0
            if allowed and mask.bit_count() == len(held) + len(shared):
                if self._high.choice == ONE_PROBE:
                    return self._high.one_probe(mask, product)
                return self._high.rank(hand, mask ^ hand)
        return self._owner._evaluate_slowly(cards, board)

    def rank(self, hand: int, board: int, low: bool) -> int:
        """The strength of two masks of checked cards; 0 where there is no low."""
        return self._rankings[low].rank(hand, board)

    def rank_rows(self, hands: memoryview, boards: memoryview | None, out: memoryview) -> int:
        """Rank rows of integers; a single board serves all. Returns the first bad row, or -1."""
        shared = list(rows_of(boards)) if boards is not None else [()]
        known = self._folds[int].keys()
        strengths = []
        for row, hand in enumerate(rows_of(hands)):
            board = shared[row % len(shared)]
            if len(known & (hand + board)) < len(hand + board):
                return row
            strengths.append(self._high.rank(mask_of(hand), mask_of(board)))
        out[:] = memoryview(struct.pack(f"{len(out)}H", *strengths)).cast("H")
        return -1

    def scan_deals(
        self, chunk: bytes, start: int, size: int, wrapped: bool, pending: bytes
    ) -> tuple[bytes, int, int]:
        """Read ordinary lines: `pending` and their ids, where it stopped, and how many lines.

        The twin of the native scanner is the parser, so this leaves every line to it.
        """
        return pending, start, 0

    def count_winners(self, ids: bytes, held: int, shared: int) -> tuple[int, int, int]:
        """Wins of each player, and draws, in checked deals of two hands and then a board."""
        size = 2 * held + shared
        first_wins = second_wins = 0
        for start in range(0, len(ids) - size + 1, size):
            first = mask_of(ids[start : start + held])
            second = mask_of(ids[start + held : start + 2 * held])
            board = mask_of(ids[start + 2 * held : start + size])
            lead = 0
            for ranking in self._rankings:
                difference = ranking.rank(first, board) - ranking.rank(second, board)
                lead += (difference > 0) - (difference < 0)
            first_wins += lead > 0
            second_wins += lead < 0
        return first_wins, second_wins, len(ids) // size - first_wins - second_wins

    def enumerate_deals(self, seats: Sequence[Seat]) -> list[float]:
        """Weighted totals over every deal: their number, then four runs of one item a player.

        The runs are shares in units of POT, their squares, wins and ties.
        """
        return dealing.enumerate_deals(self._rankings, seats)

    def sample_deals(
        self, seats: Sequence[Seat], seed: int, samples: int, attempts: int
    ) -> tuple[list[float], int]:
        """The same totals over random deals, and how many of `attempts` they took."""
        return dealing.sample_deals(self._rankings, seats, seed, samples, attempts)

    def sweep_ranges(self, seats: Sequence[Seat], renamings: bytes) -> tuple[float, float, float]:
        """Deals, the first player's wins, and ties, for two seats that list the same hands."""
        return ranges.sweep_ranges(self._high, seats, renamings)


def rows_of(view: memoryview) -> Iterator[tuple[int, ...]]:
    """The rows of a two-dimensional buffer, in any byte order."""
    order = view.format[0] if view.format[0] in "<>!" else "="
    code = {1: "b", 2: "h", 4: "i", 8: "q"}[view.itemsize]
    code = code if view.format[-1].islower() else code.upper()
    width = view.shape[1] if view.shape else 0
    if not width:
        return iter([()] * len(view))
    return struct.iter_unpack(f"{order}{width}{code}", view.tobytes())
