"""One poker game's tables, and the loops that use them."""

from __future__ import annotations

from lookup._cards import CARD_BITS, FIRST_JOKER, NAMES, ONE_PROBE, mask_of
from lookup._engine.python.rank import Lookup
from lookup._support import DeferredImports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from lookup._engine.protocol import (
        Arrays,
        Cards,
        Classes,
        HandTotals,
        Request,
        ThreeWays,
        Totals,
        Vectors,
    )

with DeferredImports(globals()):
    from lookup._engine.python import (
        classify,
        enumeration,
        potential,
        ranges,
        sampling,
        simulation,
        three_ranges,
        vectors,
    )

SEQUENCES = (list, tuple)


class Ranker:
    def __init__(self, fallback: Callable[..., int], reduced: tuple[object, ...]) -> None:
        self._fallback = fallback
        self._reduced = reduced
        self._sizes = b""
        self._folds: dict[type, dict[Any, tuple[int, int]]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return self._reduced

    def load(
        self,
        high: Arrays,
        low: Arrays | None,
        choice: tuple[int, int, int],
        primes: bytes,
        wild: int,
        sizes: bytes,
        spellings: bytearray,
        separators: bytes,
    ) -> None:
        by_id = {card: (CARD_BITS[card], prime) for card, prime in enumerate(primes) if prime}
        by_bit = dict(by_id.values())
        self._high = Lookup(high, choice, by_bit, wild)
        self._lookups = [self._high] + ([Lookup(low, choice, by_bit, wild)] if low else [])
        by_name = {
            case(NAMES[card]): fold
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
        return self._fallback(cards, board)

    def rank(self, hand: int, board: int, low: bool) -> int:
        return self._lookups[low].rank(hand, board)

    def rank_rows(self, hands: memoryview, boards: memoryview | None, out: memoryview) -> int:
        import array

        from lookup._support import arrays

        shared = list(arrays.rows_of(boards)) if boards is not None else [()]
        known = self._folds[int].keys()
        strengths = array.array("H")
        for row, hand in enumerate(arrays.rows_of(hands)):
            board = shared[row % len(shared)]
            if len(known & (hand + board)) < len(hand + board):
                return row
            strengths.append(self._high.rank(mask_of(hand), mask_of(board)))
        arrays.fill(out, strengths)
        return -1

    def scan_deals(
        self, chunk: str, start: int, line: int, size: int, shapes: set[str] | None, pending: bytes
    ) -> tuple[bytes, bytes, int, int]:
        """In Python, the parser does the scanner's work, so this leaves every line to it."""
        return pending, b"", start, 0

    def count_winners(self, ids: bytes, held: int, shared: int) -> tuple[int, int, int]:
        from lookup._cards import pots

        size = 2 * held + shared
        won: dict[int | None, int] = {0: 0, 1: 0, None: 0}
        for start in range(0, len(ids) - size + 1, size):
            first = mask_of(ids[start : start + held])
            second = mask_of(ids[start + held : start + 2 * held])
            board = mask_of(ids[start + 2 * held : start + size])
            high, *low = (
                [half.rank(first, board), half.rank(second, board)] for half in self._lookups
            )
            won[pots.leader(pots.split_pot(high, low[0] if low else ()))] += 1
        return won[0], won[1], won[None]

    def describe(self, cards: Cards, board: Cards = ()) -> Any:
        """The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."""
        return self._describe(cards, board)

    def describe_with(self, fallback: Callable[..., object], form: object) -> None:
        self._describe = fallback

    def _leave_to_parser(self, *arguments: object) -> None:
        return None

    quick_showdown = quick_equity = quick_classify = read_players = _leave_to_parser

    def load_classes(self, classes: Classes) -> None:
        self._classes = classes

    def classify(self, hand: int, board: int) -> int:
        return classify.classify(self._high, self._classes, hand, board)

    def sweep_hands(
        self,
        question: Vectors,
        symmetries: bytes,
        start: int,
        stop: int,
        bins: int,
        met: Any,
        out: Any,
    ) -> None:
        vectors.sweep_hands(self._high, question, symmetries, start, stop, bins, met, out)

    def weigh_potential(
        self, hand: int, board: int, deck: int, opposing: Sequence[float]
    ) -> tuple[Sequence[Sequence[float]], float]:
        return potential.weigh_potential(self._high, hand, board, deck, opposing)

    def deal_rows(self, deck: int, cards: int, seed: int, out: memoryview) -> None:
        simulation.deal_rows(deck, cards, seed, out)

    def share_pots(self, hands: memoryview, boards: memoryview, out: memoryview) -> int:
        return simulation.share_pots(self._lookups, set(self._folds[int]), hands, boards, out)

    def enumerate_deals(
        self, request: Request, by_class: bool, random: int, start: int, stop: int
    ) -> Totals:
        return enumeration.enumerate_deals(self._lookups, request, by_class, random, start, stop)

    def sample_deals(
        self, request: Request, seed: int, clusters: int, size: int, attempts: int
    ) -> tuple[Totals, int]:
        return sampling.sample_deals(self._lookups, request, seed, clusters, size, attempts)

    def sweep_three(self, request: Request, symmetries: bytes, start: int, stop: int) -> ThreeWays:
        return three_ranges.sweep_three(self._high, request, symmetries, start, stop)

    def sweep_ranges(
        self, request: Request, symmetries: bytes, start: int, stop: int, out: HandTotals
    ) -> None:
        ranges.sweep_ranges(self._high, request, symmetries, start, stop, out)
