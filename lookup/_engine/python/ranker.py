"""One poker game's tables, and the calls that rank one deal by them."""

from __future__ import annotations

from lookup._cards import CARD_BITS, FIRST_JOKER, NAMES, ONE_PROBE
from lookup._engine.python.rank import Lookup
from lookup._support import DeferredImports

with DeferredImports(globals()):
    from lookup._engine.python import classifying

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from lookup._engine.protocol import Arrays, Cards, Classes

SEQUENCES = (list, tuple)


class Ranker:
    def __init__(
        self, fallback: Callable[..., int], reduced: tuple[object, ...], describe: Any = None
    ) -> None:
        self._fallback, self._reduced, self._describe = fallback, reduced, describe
        self._sizes = b""
        self._cards: dict[type, dict[Any, tuple[int, int]]] = {}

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
        self.high = Lookup(high, choice, by_bit, wild)
        self.lookups = [self.high] + ([Lookup(low, choice, by_bit, wild)] if low else [])
        by_name = {
            case(NAMES[card]): found
            for card, found in by_id.items()
            for case in (str, str.upper, str.lower)
            if card < FIRST_JOKER
        }
        self._cards = {int: by_id, str: by_name}
        self.deck_ids, self._sizes = set(by_id), sizes

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""
        held: Any = cards.split() if type(cards) is str else cards
        shared: Any = board.split() if type(board) is str else board
        if type(held) in SEQUENCES and type(shared) in SEQUENCES:
            known, mask, product = self._cards, 0, 1
            try:
                for card in held:
                    bit, prime = known[type(card)][card]
                    mask |= bit
                    product *= prime
                hand = mask
                for card in shared:
                    bit, prime = known[type(card)][card]
                    mask |= bit
                    product *= prime
                allowed = self._sizes[len(held)] >> len(shared) & 1
            except LookupError:
                allowed = 0
            if allowed and mask.bit_count() == len(held) + len(shared):
                if self.high.choice == ONE_PROBE:
                    return self.high.one_probe(mask, product)
                return self.high.rank(hand, mask ^ hand)
        return self._fallback(cards, board)

    def rank(self, hand: int, board: int, low: bool) -> int:
        return self.lookups[low].rank(hand, board)

    def describe(self, cards: Cards, board: Cards = ()) -> Any:
        """The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."""
        return self._describe(cards, board)

    def _leave_to_parser(self, *arguments: object) -> None:
        return None

    load_results = showdown = equity = classify = read_players = _leave_to_parser

    def load_classes(self, classes: Classes) -> None:
        self._classes = classes

    def classify_masks(self, hand: int, board: int) -> int:
        return classifying.classify(self.high, self._classes, hand, board)
