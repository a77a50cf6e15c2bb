"""What a table does not store about a hand: which of its cards play, and what they play as.

A card is an id, `4 * rank + suit`; a set of cards is a mask, with 16 bits for each suit.
`held` is a player's own cards, and `board` the ones that all share.
"""

from __future__ import annotations

from itertools import combinations, product

from lookup import _cards
from lookup._cards import NAMES, SUIT_SHIFTS, bits_of, ids_of, mask_of
from lookup.poker import _titles
from lookup.poker._categories import Category

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from lookup.poker._spec import Spec

    Names = tuple[str, ...]

TWOS = mask_of(range(4))  # Shifted left by a rank, this is the four cards of that rank.
HI_LO = "hi-lo"  # It stands for the ranking of hands that a low may share the pot with.


class Describer:
    """Describes the hands of one game: its high hands, or with `is_low` its lows."""

    def __init__(self, spec: Spec, is_low: bool = False) -> None:
        self._spec = spec
        self._is_low = is_low
        self.table = spec.low if is_low and spec.low else spec.high
        self.of_lows = Describer(spec, is_low=True) if spec.low and not is_low else None

        categories = Category._of_game(self.table.categories)
        self.category_by_strength = tuple(map(categories.__getitem__, self.table.indexes))
        name = f"the lows of {spec.name}" if is_low else spec.name
        self.ranking = HI_LO if self.of_lows else self.table.file.ranking(name)

        self._titles: dict[int, str] = {}
        self._patterns: dict[int, _Pattern] = {}
        # The ranks of a strength say which cards play, unless a hand holds one of these.
        follows_ranks = spec.choice == _cards.ONE_PROBE and not self.table.by_judge
        self._needing_search = spec.deck.wild_mask if follows_ranks else spec.deck.mask

    def rank(self, held: int, board: int) -> int:
        """The strength of some cards; 0 if they make no low."""
        return self._spec.ranker.rank(held, board, self._is_low)

    def title(self, strength: int) -> str:
        if strength not in self._titles:
            self._titles[strength] = _titles.title(self.table, strength)
        return self._titles[strength]

    def best_cards(self, strength: int, held: int, board: int) -> Names:
        """The cards that make a strength, most significant first. Of equal choices, this is the
        one that takes most from the board, so that it shows when a player plays the board."""
        if (held | board) & self._needing_search:
            cards, _ = self._search(strength, held, board)
            return _named(cards)
        if strength not in self._patterns:
            self._patterns[strength] = _Pattern(*self.table.best_ranks(strength))
        names = self._patterns[strength].pick(held, board)
        if not names:
            raise self._mismatch()
        return names

    def plays_as(self, strength: int, held: int, board: int) -> Names | None:
        """What each of the best cards stands for; or None if there is no wild card."""
        if not (held | board) & self._spec.deck.wild_mask:
            return None
        _, played = self._search(strength, held, board)
        return _named(played)

    def _search(self, strength: int, held: int, board: int) -> tuple[list[int], list[int]]:
        """The ids of the best cards, and of those that they play as."""
        if self.table.by_judge:
            cards = self._first_choice(strength, held, board, self.table.plays)
            ranks = [card // 4 for card in cards]
            # A judge's reasons are unknown, so larger groups come first, and then higher ranks.
            cards.sort(key=lambda card: (-ranks.count(card // 4), -(card // 4), card))
            return cards, cards

        ranks, is_flush = self.table.best_ranks(strength)
        # Only cards of the best ranks can be among the best, which leaves few to try.
        useful = self._spec.deck.wild_mask
        for rank in ranks:
            useful |= TWOS << rank
        cards = self._first_choice(strength, held & useful, board & useful, len(ranks))
        return _resolve_wild_cards(sorted(cards), ranks, is_flush, self._spec.deck.wild)

    def _first_choice(self, strength: int, held: int, board: int, size: int) -> list[int]:
        """The ids of `size` cards that have this strength, with the fewest from the hand."""
        choice = self._spec.choice
        held_ids = ids_of(held)
        board_ids = ids_of(board)
        for count in [2] if choice == _cards.TWO_AND_THREE else range(size + 1):
            options = product(combinations(held_ids, count), combinations(board_ids, size - count))
            for from_hand, from_board in options:
                cards = [*from_hand, *from_board]
                if choice == _cards.DIFFERENT_SUITS and len({card % 4 for card in cards}) < size:
                    continue
                if self.rank(mask_of(from_hand), mask_of(from_board)) == strength:
                    return cards
        raise self._mismatch()

    def _mismatch(self) -> Exception:
        return self.table.file.damaged("a strength does not match its cards")


class _Pattern:
    """The ranks that make one strength, in a form that is quick to match with a hand."""

    def __init__(self, ranks: list[int], is_flush: bool) -> None:
        # How many cards play of each rank, by the mask of that rank.
        self._counts = {TWOS << rank: ranks.count(rank) for rank in ranks}
        # The four sets of cards that would make the flush, if it is one.
        self._flushes = []
        if is_flush:
            in_clubs = sum(1 << rank for rank in ranks)
            self._flushes = [in_clubs << shift for shift in SUIT_SHIFTS]

    def pick(self, held: int, board: int) -> Names:
        """The cards that fit the pattern; or none, if the hand lacks some."""
        cards = held | board
        if self._flushes:
            cards = next((flush for flush in self._flushes if cards & flush == flush), 0)
        names: Names = ()
        for rank, count in self._counts.items():
            chosen = cards & rank
            if chosen.bit_count() < count:
                return ()
            if chosen.bit_count() > count:
                board_first = [*bits_of(chosen & board), *bits_of(chosen & held)]
                chosen = sum(board_first[:count])
            if chosen not in _names_by_mask:
                _names_by_mask[chosen] = _named(ids_of(chosen))
            names += _names_by_mask[chosen]
        return names


_names_by_mask: dict[int, Names] = {}  # Each mask holds cards of one rank, so there are few.


def _named(cards: Iterable[int]) -> Names:
    return tuple([NAMES[card] for card in cards])


def _resolve_wild_cards(
    cards: list[int], ranks: list[int], is_flush: bool, wild: frozenset[int]
) -> tuple[list[int], list[int]]:
    """The cards in the order of the ranks that they fill, and the card that each plays as."""
    naturals = [card for card in cards if card not in wild]
    wilds = [card for card in cards if card in wild]
    suits = [(naturals or wilds)[0] % 4] if is_flush else range(4)
    ordered: list[int] = []
    played: list[int] = []
    for rank in ranks:
        fitting = [card for card in naturals if card // 4 == rank and card not in ordered]
        if fitting:
            ordered.append(fitting[0])
            played.append(fitting[0])
            continue

        # Only five of a kind runs out of suits, and then it repeats one.
        options = [4 * rank + suit for suit in suits]
        free = [card for card in options if card not in played] or options
        as_themselves = [card for card in wilds if card in free]
        if as_themselves:
            ordered.append(as_themselves[0])
            played.append(as_themselves[0])
        else:
            ordered.append(wilds[-1])
            played.append(free[0])
        wilds.remove(ordered[-1])
    return ordered, played
