"""The classes of deals of a game, and how many real deals each stands for.

A deal's pieces are listed as its hand and then its shared pieces, each highest first. A *row* is
their heights. A *suiting* is a way to give them suits that the judge can tell from any other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations_with_replacement, groupby, product
from math import comb
from typing import NamedTuple

from lookup._tables.outcomes import Dealing, count_throws

Heights = tuple[int, ...]


class Suiting(NamedTuple):
    suits: Heights  # These are the suits of one real deal of the class.
    column: int  # This is that deal's column.
    deals: int


def relabelled(items: Sequence[int]) -> Heights:
    """Number the items in the order in which they first occur, so that only equality is kept."""
    labels: dict[int, int] = {}
    return tuple([labels.setdefault(item, len(labels)) for item in items])


class Classes:
    """The classes of the deals whose hand has one size."""

    def __init__(self, dealing: Dealing, size: int) -> None:
        self.dealing = dealing
        self.size = size
        self._suitings: dict[Heights, list[Suiting]] = {}

    def rows(self) -> Iterator[tuple[int, Heights, list[Suiting]]]:
        """Yield each row that can be dealt: its number, its heights and its suitings."""
        falling = range(self.dealing.heights - 1, -1, -1)
        all_shared = list(combinations_with_replacement(falling, self.dealing.shared))
        for hand in combinations_with_replacement(falling, self.size):
            for shared in all_shared:
                # The suitings depend only on which of the pieces have equal heights.
                shape = relabelled(hand + shared)
                if shape not in self._suitings:
                    self._suitings[shape] = self._list_suitings(shape)
                if self._suitings[shape]:
                    yield self.dealing.row_of(hand, shared), hand + shared, self._suitings[shape]

    def ids_of(self, heights: Heights, suits: Heights) -> tuple[list[int], list[int]]:
        """Return the ids of a deal's hand, and those of its shared pieces."""
        codes = [4 * height + suit for height, suit in zip(heights, suits, strict=True)]
        ids = [self.dealing.id_by_code[code] for code in codes]
        return ids[: self.size], ids[self.size :]

    def text_of(self, heights: Heights, suits: Heights) -> str:
        """Return a deal as text, with a bar before any shared pieces."""
        groups = self.ids_of(heights, suits)
        return " | ".join([self.dealing.text_of(ids) for ids in groups if ids])

    def _list_suitings(self, shape: Heights) -> list[Suiting]:
        dealing = self.dealing
        if dealing.faces:
            throws = count_throws(shape[: self.size]) * count_throws(shape[self.size :])
            return [Suiting((0,) * len(shape), 0, throws)]
        if not dealing.has_suits:
            deals = self._count_deals(shape, dealing.copies * len(dealing.suits))
            return [Suiting(self._suits_in_turn(shape), 0, deals)] if deals else []

        by_class: dict[Heights, Suiting] = {}
        for suits in self._sorted_suits(shape):
            deals = self._count_deals(list(zip(shape, suits, strict=True)), dealing.copies)
            alike = relabelled(suits) if dealing.suits_matter == "when equal" else suits
            if alike in by_class:
                by_class[alike] = by_class[alike]._replace(deals=by_class[alike].deals + deals)
            elif deals:
                by_class[alike] = Suiting(suits, dealing.column_of(suits), deals)
        return list(by_class.values())

    def _sorted_suits(self, shape: Heights) -> Iterator[Heights]:
        """Within a hand, cards of one rank come in the order of their suits."""
        falling = range(len(self.dealing.suits) - 1, -1, -1)
        options = []
        for group in (shape[: self.size], shape[self.size :]):
            for _, run in groupby(group):
                choices = combinations_with_replacement(falling, len(list(run)))
                copies = self.dealing.copies
                options.append([c for c in choices if max(Counter(c).values()) <= copies])
        for choice in product(*options):
            yield tuple(chain.from_iterable(choice))

    def _count_deals(self, cards: Sequence[object], copies: int) -> int:
        """Return the number of ways to deal these cards, from so many copies of each."""
        in_hand = Counter(cards[: self.size])
        deals = 1
        for count in in_hand.values():
            deals *= comb(copies, count)
        for card, count in Counter(cards[self.size :]).items():
            deals *= comb(max(0, copies - in_hand[card]), count)
        return deals

    def _suits_in_turn(self, shape: Heights) -> Heights:
        """Return suits that use no card more often than they must."""
        suit_count = len(self.dealing.suits)
        earlier = [shape[:place].count(label) for place, label in enumerate(shape)]
        return tuple([suit_count - 1 - count % suit_count for count in earlier])
