"""Files in which a card has one column for its suit and one for its rank, as the UCI data has."""

from __future__ import annotations

from lookup._cards import SUIT_SYMBOLS, SUITS
from lookup._files.cells import is_empty, without_decimals
from lookup._files.names import words_of
from lookup._wording import bad_token

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# The words for a rank's column, by the word for its suit's. UCI calls a pair S1 and C1.
RANK_WORDS = {"suit": ("rank", "value", "card"), "s": ("c", "r")}
UCI_SUITS = "hsdc"  # From 1.
SUIT_NAMES = ("club", "diamond", "heart", "spade")


class SuitColumns:
    """Joins each pair of such columns into one, so that other code sees only whole cards."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)  # A rank's column is renamed as a card's, and a suit's is blank.
        self.suit_by_rank: dict[int, int] = {}  # Both are columns.
        columns = {words_of(name): column for column, name in enumerate(names)}
        for words, suit_column in columns.items():
            for suit_word in RANK_WORDS.keys() & words:
                for rank_word in RANK_WORDS[suit_word]:
                    rank_column = columns.get(_replaced(words, suit_word, rank_word))
                    if rank_column is not None:
                        self.suit_by_rank[rank_column] = suit_column
                        self.names[rank_column] = " ".join(_replaced(words, suit_word, "card"))
                        self.names[suit_column] = ""
                        break

    def joined(self, cells: Sequence[str]) -> list[str]:
        """The cells, with a whole card under each rank and nothing under its suit."""
        cells = list(cells)
        for rank_column, suit_column in self.suit_by_rank.items():
            rank = without_decimals(cells[rank_column].strip())
            suit = without_decimals(cells[suit_column].strip())
            is_no_card = is_empty(rank) and is_empty(suit)
            cells[rank_column] = "" if is_no_card else _rank_letter(rank) + _suit_letter(suit)
            cells[suit_column] = ""
        return cells


def _replaced(words: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple([new if word == old else word for word in words])


def _rank_letter(cell: str) -> str:
    from lookup.poker._rare_styles import RANK_LETTERS

    letter = "A" if cell == "1" else RANK_LETTERS.get(cell.lower(), cell.upper())
    if len(letter) != 1 or letter not in "23456789TJQKA":
        raise bad_token(
            cell, "is not a rank: expected 1 to 14, where the ace is 1 or 14, or a letter"
        )
    return letter


def _suit_letter(cell: str) -> str:
    word = cell.lower().rstrip("\ufe0e\ufe0f")
    for suit, symbol, name in zip(SUITS, SUIT_SYMBOLS, SUIT_NAMES, strict=True):
        if word in (suit, symbol, name, f"{name}s", str(UCI_SUITS.index(suit) + 1)):
            return suit
    numbers = "1 to 4, for hearts, spades, diamonds and clubs"
    raise bad_token(cell, f"is not a suit: expected {numbers}; or a letter")
