"""Users' cards and dice, as checked ids. They are read as poker and 421 read theirs."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from lookup._arguments import wrong_type
from lookup._cards import NAMES, NO_CARD, RANKS, Deck
from lookup._errors import InputError
from lookup._inputs import is_iterable, plain
from lookup._tables.outcomes import MAX_PIECES
from lookup._wording import plural, word_list
from lookup.dice._reader import RollReader
from lookup.poker._notation import EXPECTED, distinct, each_card, items_in, read_cards

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from typing import Any

    from lookup._tables.outcomes import Dealing


class PieceReader:
    def __init__(self, name: str, dealing: Dealing) -> None:
        self.dealing = dealing
        self.deck = Deck(name, "".join([rank for rank in RANKS if rank in dealing.ranks]))
        self._dice = RollReader(MAX_PIECES, dealing.faces) if dealing.faces else None

    def count(self, pieces: int, adjective: str = "") -> str:
        """Such as "1 die" or "2 shared cards"."""
        if self._dice:
            return f"{pieces} {adjective}{'die' if pieces == 1 else 'dice'}"
        return plural(pieces, f"{adjective}card")

    def read(self, pieces: object) -> list[int]:
        """Any number of pieces. Cards may still be repeated too often."""
        return self._read_dice(pieces) if self._dice else self._read_cards(plain(pieces))

    def read_groups(self, *groups: object) -> list[list[int]]:
        """Groups of pieces that one deck can supply."""
        ids = [self.read(group) for group in groups]
        if not self._dice:
            self._check_copies([card for group in ids for card in group], groups)
        return ids

    def read_deal(self, hand: object, shared: object) -> tuple[list[int], list[int]]:
        """A whole hand, and all the shared pieces."""
        hand_ids, shared_ids = self.read_groups(hand, shared)
        dealing = self.dealing
        if len(hand_ids) not in dealing.sizes:
            *others, last = dealing.sizes
            problem = f"expected {word_list([*others, self.count(last)])}, found {len(hand_ids)}"
            if not shared_ids and len(hand_ids) - dealing.shared in dealing.sizes:
                problem += f"; give the {self.count(dealing.shared, 'shared ')} apart from the hand"
            raise InputError(problem)
        if len(shared_ids) != dealing.shared:
            expected = self.count(dealing.shared, "shared ")
            raise InputError(f"expected {expected}, found {len(shared_ids)}")
        return hand_ids, shared_ids

    def _read_dice(self, dice: object) -> list[int]:
        assert self._dice
        return self._dice.read_some(dice, purpose="")

    def _read_cards(self, cards: Any) -> list[int]:
        # A shoe may have far more dead cards than poker's reader takes at once.
        too_many = len(self.dealing.id_by_code) * self.dealing.copies + 1
        if isinstance(cards, str):
            ids = list(islice(each_card(self.deck, cards), too_many))
        elif not is_iterable(cards):
            ids = read_cards(self.deck, [cards])
        elif getattr(cards, "ndim", 1) != 1:
            raise wrong_type(EXPECTED, cards)
        else:
            ids = []
            for item in items_in(cards, too_many):
                spelt = self._read_cards(item) if isinstance(item, str) else []
                ids += spelt or read_cards(self.deck, [item])

        for card in ids:
            if self.dealing.code_by_id[card] == NO_CARD:
                problem = f"the card {NAMES[card]} is not in the {self.deck.game} deck"
                expected = f"expected the suits {self.dealing.suits}"
                raise InputError(f"{problem}: {expected}", token=NAMES[card])
        return ids

    def _check_copies(self, cards: list[int], written: tuple[object, ...]) -> None:
        copies = self.dealing.copies
        if copies == 1:
            distinct(self.deck, cards, written)
        for card, count in Counter(cards).items():
            if count > copies:
                problem = f"the card {NAMES[card]} comes {count} times"
                raise InputError(f"{problem}, but the deck has only {copies}", token=NAMES[card])
