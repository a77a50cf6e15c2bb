"""Whose cards a column or a label holds, by a word in its name.

The part of a player is the number of its seat, as the file counts them. The board has three parts,
so that its streets can be put in order.
"""

from __future__ import annotations

from lookup._errors import InputError
from lookup._files.columns import named_parts
from lookup._files.names import key_of, words_of
from lookup._files.vocabulary import Vocabulary
from lookup._wording import quote
from lookup.poker._files.cards import count_cards, holds_cards, resembles_cards
from lookup.poker._files.suit_columns import SuitColumns

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._files.vocabulary import Parts

BOARD_PART = 100  # It is the whole board, or just the flop. Every seat is below it.
TURN_PART = 101
RIVER_PART = 102
STREETS = {"flop": BOARD_PART, "turn": TURN_PART, "river": RIVER_PART}
BOARD_WORDS = frozenset(["board", "community", *STREETS])
FILLERS = frozenset(["hole", "pocket", "holding", "hand", "card", "cards", "c"])

SEAT_WORDS = frozenset(["player", "p", "hand", "seat"])
SEATS_BY_ROLE = {"hero": 1, "villain": 2}
SEATS_BY_NUMBER = {"one": 1, "two": 2}
SEATS_BY_ORDINAL = {"first": 1, "second": 2}
SEAT_LETTERS = "abcdefghij"
PLAYER_WORDS = SEAT_WORDS.union(SEATS_BY_ROLE, SEATS_BY_NUMBER, SEATS_BY_ORDINAL)


class CardVocabulary(Vocabulary):
    """What files of deals and files of hands have in common."""

    fillers = FILLERS

    def resembles_data(self, line: str) -> bool:
        return count_cards(line) > 0 or resembles_cards(line)

    def holds_data(self, cell: str) -> bool:
        return holds_cards(cell)

    def owner_of(self, part: int) -> int:
        return min(part, BOARD_PART)

    def is_piece(self, name: str) -> bool:
        return not STREETS.keys().isdisjoint(words_of(name))

    def words_in(self, name: str) -> tuple[str, ...]:
        """Two of our words may also be run together, as in `holecards`."""
        words: list[str] = []
        for word in words_of(name.replace("1st", "first ").replace("2nd", "second ")):
            words += [word] if word in self.our_words else self._unglued(word)
        return tuple(words)

    def _unglued(self, word: str) -> list[str]:
        for end in range(4, min(len(word) - 3, 10)):
            if word[:end] in self.our_words and word[end:] in self.our_words:
                return [word[:end], word[end:]]
        return [word]

    def stem_of(self, name: str) -> tuple[str, ...]:
        """Streets go together, as numbers do. A name with none is the whole board, and a rival."""
        stem = Vocabulary.stem_of(self, name)
        if STREETS.keys().isdisjoint(stem):
            return stem
        return ("street", *[word for word in stem if word not in STREETS and word not in FILLERS])

    def choose_parts(self, names: Sequence[str], cells: Sequence[str]) -> Parts:
        suits = SuitColumns(names)
        try:
            cells = suits.joined(cells)
        except InputError as error:
            raise InputError(f"in the first row, {error}", token=error.token) from None
        parts = named_parts(suits.names, cells, self, lambda cell: count_cards(cell) > 0)
        self.complete_parts(suits.names, [count_cards(cell) for cell in cells], parts)
        for rank_column, suit_column in suits.suit_by_rank.items():
            parts[suit_column] = parts[rank_column]
        return parts

    def complete_parts(self, names: Sequence[str], counts: list[int], parts: Parts) -> None:
        """Give parts to columns whose names are not ours, where that can mean only one thing; or
        raise an InputError. `counts` are of the cards in each cell of the first row."""
        raise NotImplementedError


def street_of(words: Sequence[str]) -> int | None:
    """The part of the board that some words name."""
    if BOARD_WORDS.isdisjoint(words):
        return None
    return min([STREETS[word] for word in words if word in STREETS], default=BOARD_PART)


def seat_of(words: Sequence[str]) -> int | None:
    """The seat that some words name, as `hero`, `p 3`, `hand b` and `first player` do."""
    roles = [SEATS_BY_ROLE[word] for word in words if word in SEATS_BY_ROLE]
    if roles:
        return roles[0] if len(roles) == 1 else None
    for place, word in enumerate(words[:-1]):
        following = words[place + 1]
        if word in SEATS_BY_ORDINAL and following == "player":
            return SEATS_BY_ORDINAL[word]
        if word not in SEAT_WORDS:
            continue
        if following.isdecimal():
            return int(following) if len(following) <= 2 else None
        if following in SEATS_BY_NUMBER:
            return SEATS_BY_NUMBER[following]
        is_last_letter = len(following) == 1 and place + 2 == len(words)
        if is_last_letter and following in SEAT_LETTERS:
            return SEAT_LETTERS.index(following) + 1
    return None


class UsersNames:
    """The names that a user gave for the players' columns, and for the board's."""

    def __init__(self, players: list[str], board: list[str] | None) -> None:
        self.players = players
        self.board = board
        self._parts: dict[str, int] = {}
        self._words: list[tuple[tuple[str, ...], int]] = []
        seats = [(name, seat) for seat, name in enumerate(players, 1)]
        for name, part in [*seats, *[(name, BOARD_PART) for name in board or ()]]:
            if key_of(name) in self._parts:
                raise InputError(f"the column {quote(name)} is named twice", token=name)
            self._parts[key_of(name)] = part
            self._words.append((words_of(name), part))
        # `ann b` must be tried before `ann`.
        self._words.sort(key=lambda entry: -len(entry[0]))
        self.words = frozenset([word for words, _ in self._words for word in words])

    def is_one(self, name: str) -> bool:
        return key_of(name) in self._parts

    def part_of(self, name: str) -> int | None:
        """A column's name may have more words, as `ann_cards` and `ann2` do."""
        if self.is_one(name):
            return self._parts[key_of(name)]
        words = words_of(name)
        for wanted, part in self._words:
            if any(words[start : start + len(wanted)] == wanted for start in range(len(words))):
                return part
        return None
