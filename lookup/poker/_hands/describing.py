"""Finds the cards behind a strength, and what any wild ones stand for."""

from collections.abc import Iterator
from itertools import combinations, product
from struct import Struct

from lookup._cards import (
    DIFFERENT_SUITS,
    NAMES,
    ONE_PROBE,
    SUIT_SHIFTS,
    TWO_AND_THREE,
    bits_of,
    ids_of,
    mask_of,
)
from lookup._support.lazy import Memo, set_field, unfinished
from lookup.poker import results
from lookup.poker._hands.wording import title
from lookup.poker._spec import Spec
from lookup.poker.results import Category, Hand

MASKS = Struct("=QQ")  # of a hand and its board, as in `protocol.Results`

ONE_RANK = mask_of(range(4))

Names = tuple[str, ...]
# Of a strength: the mask of each rank and how many play; and the ranks of its flush, if it is one.
Groups = tuple[list[tuple[int, int]], int]
Choice = tuple[list[int], list[int]]  # from the hand, and from the board


NAMES_OF = Memo[int, Names](lambda alike: tuple([NAMES[card] for card in ids_of(alike)]))


class Describer:
    """Makes the hands of one half of the pot, and works out their later fields."""

    def __init__(self, spec: Spec, is_low: bool = False) -> None:
        self._spec, self._is_low = spec, is_low
        self._table = table = spec.low if is_low and spec.low else spec.high
        self._lows = Describer(spec, is_low=True) if spec.low and not is_low else None
        self._titles: dict[int, str] = {}
        self._groups: dict[int, Groups] = {}
        # With any of these, the best cards must be searched for.
        by_ranks = spec.choice == ONE_PROBE and not table.by_judge
        self._hard_cards = spec.deck.wild_mask if by_ranks else spec.deck.mask
        self.kind = results.ScoredHand if table.points else Hand
        named = Category._of_game(table.categories)
        self.categories = tuple(map(named.__getitem__, table.indexes))

    def hand(self, strength: int, held: int, board: int, low: int | None = None) -> Hand:
        """`low` is the strength of its low, if that is known."""
        fields: dict[str, object] = {"strength": strength, "category": self.categories[strength]}
        if low is not None:
            fields["low"] = self._low_hand(low, held, board)
        return unfinished(self.kind, self, MASKS.pack(held, board), fields)

    def _title(self, hand: Hand, known: bytes) -> str:
        if hand.strength not in self._titles:
            self._titles[hand.strength] = title(self._table, hand.strength)
        return self._titles[hand.strength]

    def points(self, hand: Hand, known: bytes) -> int:
        return self._table.points[hand.strength]

    def low(self, hand: Hand, known: bytes) -> Hand | None:
        held, board = MASKS.unpack(known)
        strength = self._spec.ranker.rank(held, board, True) if self._lows else 0
        return self._low_hand(strength, held, board)

    def _low_hand(self, strength: int, held: int, board: int) -> Hand | None:
        return self._lows.hand(strength, held, board) if self._lows and strength else None

    def cards(self, hand: Hand, known: bytes) -> Names:
        held, board = MASKS.unpack(known)
        strength, cards = hand.strength, held | board
        try:
            if cards & self._hard_cards:
                found, played = self._search(strength, ids_of(held), ids_of(board))
                set_field(hand, "plays_as", tuple([NAMES[card] for card in played]))
                return tuple([NAMES[card] for card in found])
            groups, flush = self._groups.get(strength) or self._find_groups(strength)
            if flush:
                cards = next(flush << at for at in SUIT_SHIFTS if cards >> at & flush == flush)
            names: Names = ()
            for rank, count in groups:
                alike = NAMES_OF[cards & rank]
                if len(alike) != count:  # any of them will do, and the board's come first
                    options = [*bits_of(cards & rank & board), *bits_of(cards & rank & held)]
                    alike = NAMES_OF[sum([options[at] for at in range(count)])]
                names += alike
            return names
        except (StopIteration, IndexError):
            raise self._table.file.damaged("a strength does not match its cards") from None

    def plays_as(self, hand: Hand, known: bytes) -> Names:
        (held, board), cards = MASKS.unpack(known), hand.cards
        return hand.plays_as if (held | board) & self._hard_cards else cards  # a search sets both

    def _find_groups(self, strength: int) -> Groups:
        ranks, is_flush = self._table.best_ranks(strength)
        groups = [(ONE_RANK << rank, ranks.count(rank)) for rank in dict.fromkeys(ranks)]
        return self._groups.setdefault(
            strength, (groups, is_flush * sum(1 << rank for rank in ranks))
        )

    def _search(
        self, strength: int, held: list[int], shown: list[int]
    ) -> tuple[list[int], list[int]]:
        table, wild = self._table, self._spec.deck.wild
        if table.by_judge:
            cards = self._best(strength, held, shown, table.plays)
            ranks = [card // 4 for card in cards]
            cards.sort(key=lambda card: (-ranks.count(card // 4), -(card // 4), card))
            return cards, cards
        ranks, flush = table.best_ranks(strength)
        # Only cards of the best ranks can be among the best, which leaves few to try.
        held, shown = (
            [card for card in each if card // 4 in ranks or card in wild] for each in (held, shown)
        )
        return _in_order(sorted(self._best(strength, held, shown, len(ranks))), ranks, flush, wild)

    def _best(self, strength: int, held: list[int], shown: list[int], size: int) -> list[int]:
        choices, rank = _choices(self._spec, held, shown, size), self._spec.rank
        return next(
            own + shared for own, shared in choices if rank(own, shared, self._is_low) == strength
        )


def _choices(spec: Spec, hand: list[int], board: list[int], size: int) -> Iterator[Choice]:
    """Those with the fewest cards from the hand come first, so playing the board shows."""
    for held in [2] if spec.choice == TWO_AND_THREE else range(size + 1):
        for own, shared in product(combinations(hand, held), combinations(board, size - held)):
            if spec.choice != DIFFERENT_SUITS or len({c % 4 for c in own + shared}) == size:
                yield list(own), list(shared)


def _in_order(
    cards: list[int], ranks: list[int], flush: bool, wild: frozenset[int]
) -> tuple[list[int], list[int]]:
    """The cards in the order of their best ranks, and the card that each plays as."""
    naturals = [card for card in cards if card not in wild]
    wilds = [card for card in cards if card in wild]
    suits = [(naturals or wilds)[0] % 4] if flush else range(4)
    ordered: list[int] = []
    played: list[int] = []
    for rank in ranks:
        if natural := [card for card in naturals if card // 4 == rank and card not in ordered]:
            ordered.append(natural[0])
            played.append(natural[0])
            continue
        # Only five of a kind runs out of suits, and repeats one.
        options = [4 * rank + suit for suit in suits]
        free = [card for card in options if card not in played] or options
        itself = [card for card in wilds if card in free]
        ordered.append(itself[0] if itself else wilds[-1])
        played.append(itself[0] if itself else free[0])
        wilds.remove(ordered[-1])
    return ordered, played
