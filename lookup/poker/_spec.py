"""What a poker game can do, by its tables and its deck."""

from __future__ import annotations

from lookup._cards import FLOP, MAX_CARDS, ONE_PROBE, RIVER, TWO_AND_THREE, Deck, mask_of
from lookup._errors import InputError
from lookup._tables.cards import CardTable
from lookup._tables.file import Table
from lookup._wording import plural, word_list
from lookup.poker._categories import Category

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    from lookup._engine.python.ranking import Ranker

    Helper = TypeVar("Helper")

OMAHA_HAND = 4


class Spec(CardTable):
    """Making one loads its tables into the ranker. Only its helpers are added afterwards."""

    def __init__(self, name: str, table: Table, wild: str, jokers: int, ranker: Ranker) -> None:
        super().__init__(table)
        self.name, self.ranker, high = name, ranker, self.high
        if high.by_judge:
            wild, jokers = self.wild_cards
        self.categories = Category._of_game(high.categories)
        self.deck = Deck(name, high.ranks, wild, jokers)
        self.title = "a game with jokers" if jokers else name  # for saying what it cannot do
        table.require(high.wild_prime or not self.deck.wild, "it has no wild cards")
        self.is_holdem = name == "holdem" and not self.deck.wild
        self._helpers: dict[object, Any] = {}

        # Equity deals the usual board, or none; these sizes of hand go with it, smallest first.
        usual_hand, self.full_board = self.deal_sizes[0]
        deals = sorted(self.deal_sizes)
        self.full_hands = [held for held, shown in deals if shown == self.full_board]
        # A user's game that deals no board may still share any of a hand's cards.
        self.any_board = high.by_judge and not self.full_board
        omaha = self.choice == TWO_AND_THREE
        # The cards in each hand of a range; 0 where there are no ranges.
        self.range_size = usual_hand * (usual_hand == (4 if omaha else 2) and not jokers)
        plain = self.choice == ONE_PROBE and not self.low and not self.deck.wild
        # Whether suits matter only for a flush of five, so that boards can be counted by class.
        by_class = omaha or (plain and high.flush_size == 5)
        self.has_board_classes = by_class and self.full_board == RIVER
        self.is_like_holdem = self.has_board_classes and plain and usual_hand == 2

        self._allowed = allowed = bytearray(MAX_CARDS + 1)
        for held in self.hand_sizes:
            for shown in self.board_sizes:
                allowed[held] |= (held + shown in self.total_sizes) << shown
        # Where hands of two cards are dealt, four beside a flop are meant for Omaha.
        self.mixes_sizes = sum(not shown for _, shown in self.deal_sizes) > 1
        if self.full_board and not (omaha or self.mixes_sizes):
            allowed[OMAHA_HAND] &= ~(1 << FLOP)
        self.load(ranker, self.deck, bytes(allowed))

    def helper(self, make: Callable[[Spec], Helper]) -> Helper:
        """This game's one object of some kind, which is made when it is first needed."""
        found: Helper = self._helpers.get(make) or self._helpers.setdefault(make, make(self))
        return found

    def check_size(self, held: int, shared: int) -> None:
        if held <= MAX_CARDS and self._allowed[held] >> shared & 1:
            return
        if held == OMAHA_HAND and shared >= FLOP and self.choice != TWO_AND_THREE:
            self.check_beside_board(held, shared)
        if self.choice == TWO_AND_THREE:
            expected = f"{_span(self.hand_sizes)} cards in hand"
            expected += f" and {_span(self.board_sizes)} on the board"
            found = f"{held} and {shared}"
        else:
            expected = f"{_span(self.total_sizes)} card{'s' * (self.total_sizes[-1] > 1)}"
            aside = f" ({held} in hand, {shared} on the board)" if shared else ""
            found = plural(held + shared, "card") + aside
        problem = f"{self.name} takes {expected}, found {found}"
        if self.is_holdem and 0 < held + shared < self.total_sizes[0]:
            problem += "; the game any-size ranks fewer"
        raise InputError(problem)

    def check_dealt(self, held: int, shared: int) -> None:
        """For one of several players, whose cards are not just any part of a hand."""
        self.check_size(held, shared)
        self.check_beside_board(held, shared)

    def check_beside_board(self, held: int, shared: int) -> None:
        if not shared or self.mixes_sizes or self.any_board:
            return
        if (held if self.full_board else held + shared) not in self.full_hands:
            where = "beside a board" if self.full_board else "with those of any board"
            found = f"{held}" if self.full_board else f"{held} and {shared}"
            problem = f"{self.name} deals a player {word_list(self.full_hands)} cards {where}"
            advice = "; for four, use the game omaha" * (held == OMAHA_HAND)
            raise InputError(f"{problem}, found {found}{advice}")

    def is_finished(self, held: int, shared: int) -> bool:
        if (held, shared) in self.deal_sizes:
            return True
        if self.full_board:
            return shared >= self.full_board or not (shared or held in self.full_hands)
        return held + shared >= self.full_hands[0]

    def rank(self, hand: Sequence[int], board: Sequence[int], low: bool = False) -> int:
        return self.ranker.rank(mask_of(hand), mask_of(board), low)


def _span(counts: range) -> str:
    return f"{counts.start} to {counts.stop - 1}" if len(counts) > 1 else str(counts.start)
