"""The sizes of an equity question, from which the work of answering it is counted.

Work is in the units of `lookup._jobs`: about a nanosecond of the native engine.
"""

from math import comb, prod
from typing import NamedTuple, Self

from lookup._cards import ONE_PROBE
from lookup._engine.protocol import Request
from lookup.poker._spec import Spec

PROBE_COST = 5  # To rank a hand by one probe of the table.
CHOICE_COST = 60  # To rank a hand by trying choices of its cards.


class Sizes(NamedTuple):
    """All that the work of a question depends on, but for its symmetries."""

    range_sizes: tuple[int, ...]  # For each player, the hands of its range; 0 if it has none.
    missing_cards: tuple[int, ...]  # For each player, the cards that it lacks; 0 for a range.
    hand_size: int
    to_come: int  # The cards that the board lacks.
    in_deck: int

    @property
    def players(self) -> int:
        return len(self.range_sizes)

    def hand_deals(self) -> int:
        """The ways to deal the players' cards, with those in which ranges clash."""
        ways = prod(size for size in self.range_sizes if size)
        left = self._left_by_ranges()
        for missing in self.missing_cards:
            ways *= comb(left, missing)
            left -= missing
        return ways

    def boards(self) -> int:
        """The ways to finish the board, once the players have their cards."""
        return comb(self._left_by_ranges() - sum(self.missing_cards), self.to_come)

    def deals(self) -> int:
        return self.hand_deals() * self.boards()

    def possible_hands(self) -> list[int]:
        """The number of hands that each player might hold, whatever the others have."""
        pairs = zip(self.range_sizes, self.missing_cards, strict=True)
        return [range_size or comb(self.in_deck, missing) for range_size, missing in pairs]

    def known_cards(self) -> int:
        """How many of the players' cards are known."""
        players_with_cards = self.range_sizes.count(0)
        return players_with_cards * self.hand_size - sum(self.missing_cards)

    def without(self, player: int) -> Self:
        return self._replace(
            range_sizes=self.range_sizes[:player] + self.range_sizes[player + 1 :],
            missing_cards=self.missing_cards[:player] + self.missing_cards[player + 1 :],
        )

    def _left_by_ranges(self) -> int:
        """The cards in the deck once each range has its hand."""
        ranges = self.players - self.range_sizes.count(0)
        return self.in_deck - ranges * self.hand_size


def sizes_of(request: Request) -> Sizes:
    range_sizes = []
    missing_cards = []
    for player in request.players:
        if isinstance(player, int):
            range_sizes.append(0)
            missing_cards.append(request.hand_size - player.bit_count())
        else:
            range_sizes.append(len(player.hands))
            missing_cards.append(0)
    return Sizes(
        tuple(range_sizes),
        tuple(missing_cards),
        request.hand_size,
        request.to_come,
        request.deck.bit_count(),
    )


def hands_ranked(spec: Spec, players: int) -> int:
    """In one showdown. A hi-lo game ranks each player twice."""
    return 2 * players if spec.low else players


def showdown_cost(spec: Spec, players: int) -> int:
    hand_cost = PROBE_COST if spec.choice == ONE_PROBE else CHOICE_COST
    return hands_ranked(spec, players) * hand_cost
