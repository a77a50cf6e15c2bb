"""What a poker game can do, by its tables and its deck."""

from __future__ import annotations

from lookup._cards import FLOP, MAX_CARDS, ONE_PROBE, RIVER, TWO_AND_THREE, Deck, mask_of
from lookup._errors import InputError
from lookup._tables.cards import CardTable
from lookup._tables.file import Table
from lookup._wording import plural, word_list
from lookup.poker._categories import Category

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from lookup._engine.python.ranking import Ranker

    Helper = TypeVar("Helper")

HOLDEM_HAND = 2
OMAHA_HAND = 4


class Spec(CardTable):
    """A game's tables and deck, and what follows from them.

    Making one loads its tables into the ranker. Only its helpers are added afterwards.
    """

    def __init__(self, name: str, table: Table, wild: str, jokers: int, ranker: Ranker) -> None:
        super().__init__(table)
        high = self.high
        if high.by_judge:
            wild, jokers = self.wild_cards
        self.name = name
        self.title = "a game with jokers" if jokers else name  # for saying what it cannot do
        self.ranker = ranker
        self.categories = Category._of_game(high.categories)
        self.deck = Deck(name, high.ranks, wild, jokers)
        table.require(high.wild_prime or not self.deck.wild, "it has no wild cards")
        self._helpers: dict[object, Any] = {}

        # Equity deals the usual board, or none. These sizes of hand go with it, smallest first.
        usual_hand, self.full_board = self.deal_sizes[0]
        deals = sorted(self.deal_sizes)
        self.full_hands = [held for held, board_size in deals if board_size == self.full_board]
        # A user's game that deals no board may still share any of a hand's cards.
        self.any_board = high.by_judge and not self.full_board
        self.mixes_sizes = len([held for held, board_size in deals if not board_size]) > 1

        # The number of cards in each hand of a range, or 0 where there are no ranges.
        is_omaha = self.choice == TWO_AND_THREE
        range_size = OMAHA_HAND if is_omaha else HOLDEM_HAND
        self.range_size = range_size if usual_hand == range_size and not jokers else 0

        # Where suits matter only for a flush of five, boards can be counted by class.
        is_plain = self.choice == ONE_PROBE and not self.low and not self.deck.wild
        has_usual_flushes = is_omaha or (is_plain and high.flush_size == 5)
        self.has_board_classes = has_usual_flushes and self.full_board == RIVER
        self.is_like_holdem = self.has_board_classes and is_plain and usual_hand == HOLDEM_HAND
        self.is_holdem = name == "holdem" and not self.deck.wild

        self._allowed = self._allowed_sizes()
        self.load(ranker, self.deck, self._allowed)

    def _allowed_sizes(self) -> bytes:
        """By the number of cards in hand, a bit for each size of board that may go with them."""
        allowed = bytearray(MAX_CARDS + 1)
        for held in self.hand_sizes:
            for board_size in self.board_sizes:
                if held + board_size in self.total_sizes:
                    allowed[held] |= 1 << board_size
        # Where hands of two cards are dealt, four beside a flop are meant for Omaha.
        if self.full_board and self.choice != TWO_AND_THREE and not self.mixes_sizes:
            allowed[OMAHA_HAND] &= ~(1 << FLOP)
        return bytes(allowed)

    def helper(self, make: Callable[[Spec], Helper]) -> Helper:
        """This game's one object of some kind, which is made when it is first needed."""
        helper: Helper | None = self._helpers.get(make)
        if helper is None:
            # Of two threads that race to here, both get the first one's object.
            helper = self._helpers.setdefault(make, make(self))
        return helper

    def check_size(self, held: int, board_size: int) -> None:
        """Refuse numbers of cards that the game cannot rank."""
        if held <= MAX_CARDS and self._allowed[held] >> board_size & 1:
            return
        if held == OMAHA_HAND and board_size >= FLOP and self.choice != TWO_AND_THREE:
            self.check_beside_board(held, board_size)  # Its error points to Omaha.
        raise InputError(self._size_problem(held, board_size))

    def _size_problem(self, held: int, board_size: int) -> str:
        if self.choice == TWO_AND_THREE:
            in_hand = f"{_span(self.hand_sizes)} cards in hand"
            on_board = f"{_span(self.board_sizes)} on the board"
            return f"{self.name} takes {in_hand} and {on_board}, found {held} and {board_size}"

        total = held + board_size
        noun = "cards" if self.total_sizes[-1] > 1 else "card"
        expected = f"{_span(self.total_sizes)} {noun}"
        problem = f"{self.name} takes {expected}, found {plural(total, 'card')}"
        if board_size:
            problem += f" ({held} in hand, {board_size} on the board)"
        if self.is_holdem and 0 < total < self.total_sizes[0]:
            problem += "; the game any-size ranks fewer"
        return problem

    def check_dealt(self, held: int, board_size: int) -> None:
        """Check one of several players, whose cards are not just any part of a hand."""
        self.check_size(held, board_size)
        self.check_beside_board(held, board_size)

    def check_beside_board(self, held: int, board_size: int) -> None:
        """Refuse a number of cards that the game never deals to a player beside a board."""
        if not board_size or self.mixes_sizes or self.any_board:
            return
        dealt = held if self.full_board else held + board_size
        if dealt in self.full_hands:
            return

        problem = f"{self.name} deals a player {word_list(self.full_hands)} cards"
        if self.full_board:
            problem += f" beside a board, found {held}"
        else:
            problem += f" with those of any board, found {held} and {board_size}"
        if held == OMAHA_HAND:
            problem += "; for four, use the game omaha"
        raise InputError(problem)

    def is_finished(self, held: int, board_size: int) -> bool:
        """Whether a deal of these sizes has no cards still to come."""
        if (held, board_size) in self.deal_sizes:
            return True
        if not self.full_board:
            return held + board_size >= self.full_hands[0]
        if board_size:
            return board_size >= self.full_board
        return held not in self.full_hands

    def rank(self, hand: Sequence[int], board: Sequence[int], low: bool = False) -> int:
        return self.ranker.rank(mask_of(hand), mask_of(board), low)


def _span(counts: range) -> str:
    return f"{counts.start} to {counts.stop - 1}" if len(counts) > 1 else str(counts.start)
