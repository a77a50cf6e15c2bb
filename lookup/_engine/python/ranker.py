"""One poker game's tables, and the calls that rank one deal by them."""

from __future__ import annotations

from lookup._cards import CARD_BITS, FIRST_JOKER, NAMES, ONE_PROBE
from lookup._engine.python.base import RankerOfIds
from lookup._engine.python.rank import Lookup
from lookup._support import DeferredImports

with DeferredImports(globals()):
    from lookup._engine.python import classifying

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lookup._engine.protocol import Arrays, Cards, Classes

SEQUENCES = (list, tuple)


class Ranker(RankerOfIds):
    _sizes = b""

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
        """`choice` is its kind, the size of a flush, and the most cards that have entries.

        `primes` is by id, 0 for a card that the deck lacks; `wild` is a mask of cards.

        Bit n of `sizes[m]` allows m cards in hand with n on the board. `spellings` says what
        each two bytes of text stand for, and `separators` marks the bytes to skip.
        """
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
        self._cards: dict[type, dict[Any, tuple[int, int]]] = {int: by_id, str: by_name}
        self.deck_ids, self._sizes = set(by_id), sizes

    def evaluate(self, cards: Cards, board: Cards = ()) -> int:
        """The strength of the best hand in the cards and the board. Higher wins."""
        held: Any = cards.split() if type(cards) is str else cards
        shared: Any = board.split() if type(board) is str else board
        if self._sizes and type(held) in SEQUENCES and type(shared) in SEQUENCES:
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
        """The strength of two masks; 0 where there is no low."""
        return self.lookups[low].rank(hand, board)

    def rank_next(self, hand: int, board: int, deck: int, low: bool) -> tuple[int, ...]:
        """By id, the strength once that card joins the board; 0 if the deck lacks it."""
        bits = CARD_BITS[: max(FIRST_JOKER, max(self.deck_ids) + 1)]
        return tuple([self.rank(hand, board | bit, low) if bit & deck else 0 for bit in bits])

    def describe(self, cards: Cards, board: Cards = ()) -> Any:
        """The best hand: `.strength`, `.category`, `.title`, `.cards`, `.plays_as` and `.low`."""
        return self._describe_fallback(cards, board)

    def _leave_to_parser(self, *arguments: object) -> Any:
        return None

    # Readers. `showdown`, `classify` and `equity` take the arguments of the public functions; the
    # last takes first the shortest board on which it may count whole hands.
    showdown = classify = equity = _leave_to_parser
    # From (players, board, dead, ranges, most), each player's value in `ranges`, or mask of up to
    # `most` cards, or None if it is left to the parser; the board; and the deck.
    read_players = _leave_to_parser
    load_results = _leave_to_parser  # takes `protocol.Results`, which only readers need

    def load_classes(self, classes: Classes) -> None:
        self._classes = classes

    def classify_masks(self, hand: int, board: int) -> int:
        """Gives    | a bit for each draw:8 | the index of the made hand:8 |"""
        return classifying.classify(self.high, self._classes, hand, board)
