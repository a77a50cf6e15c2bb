"""Which columns of a file of deals are the players', and which are the board's."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from lookup._errors import InputError
from lookup._files.columns import columns_flag
from lookup._files.names import as_argument, key_of, words_of
from lookup._pots import MAX_PLAYERS
from lookup._wording import quote, word_list
from lookup.poker._files.cards import without_dashes
from lookup.poker._files.names import (
    BOARD_PART,
    BOARD_WORDS,
    FILLERS,
    PLAYER_WORDS,
    SEATS_BY_ROLE,
    CardVocabulary,
    UsersNames,
    seat_of,
    street_of,
)
from lookup.poker._files.suit_columns import SuitColumns
from lookup.poker._notation import cards_among

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup._files.vocabulary import Parts
    from lookup.poker._spec import Spec

# The cards in the columns of a board, which may be unfinished.
BOARD_COLUMNS = ([5], [4], [3], [3, 1], [3, 1, 1], [4, 1], [1, 1, 1, 1, 1])
# These are the ways in which a remark says that bare rows have some other order.
_COMES = r"\W+(?:(?:cards?|comes?|goes|is|are|listed|written|given)\W+){0,3}"
_FIRST_ROLES = "|".join([role for role, seat in SEATS_BY_ROLE.items() if seat == 1])
_LATER_ROLES = "|".join([role for role, seat in SEATS_BY_ROLE.items() if seat > 1])
OTHER_ORDERS = (
    # "the board comes first"
    rf"\b(?:board|community|flop|{_LATER_ROLES}|player ?2|p2){_COMES}first\b",
    # "hero is listed last"
    rf"\b(?:{_FIRST_ROLES}|player ?1|p1|hands|players){_COMES}last\b",
    # "board, then both hands"
    r"\b(?:board|community cards)\W+(?:(?:and )?then|before|followed by)\b"
    r".*\b(?:hands|players|hole)\b",
    # "the hands come after the board"
    r"\b(?:hands|players|hole cards)\W+(?:come |comes )?after the board\b",
    # "board / hands"
    r"^\W*board\W+(?:hands|players|hole)\W*$",
)


class DealVocabulary(CardVocabulary):
    noun = "deal"
    usual_header = "id,hero,villain,board"

    def __init__(self, spec: Spec, users_names: UsersNames, player_count: int | None) -> None:
        """`player_count` is given if the user has said how many players there are."""
        self.spec = spec
        self.users_names = users_names
        self.player_count = player_count
        self.our_words = PLAYER_WORDS | BOARD_WORDS | FILLERS | users_names.words

    @property
    def remedy(self) -> str:
        return f"{super().remedy}, or give other names with --players and --board"

    def part_of(self, name: str) -> int | None:
        users_part = self.users_names.part_of(name)
        if users_part is not None:
            return users_part
        words = self.words_in(name)
        seat = None if self.users_names.players else seat_of(words)
        street = street_of(words) if self.users_names.board is None else None
        if seat is None:
            return street
        return seat if street is None else None

    def is_ours(self, name: str) -> bool:
        return self.users_names.is_one(name) or super().is_ours(name)

    def is_our_word(self, word: str) -> bool:
        """A seat may be lettered, as in `HandA`."""
        return len(word) == 1 or super().is_our_word(word)

    def stem_of(self, name: str) -> tuple[str, ...]:
        """All the columns that the user named for the board go together."""
        if self.users_names.is_one(name) and self.users_names.part_of(name) == BOARD_PART:
            return ()
        return super().stem_of(name)

    def covers(self, names: Sequence[str]) -> bool:
        return len(seats_among([self.part_of(name) for name in SuitColumns(names).names])) >= 2

    def suggests_other_layout(self, remark: str) -> bool:
        return any(re.search(pattern, remark.lower()) for pattern in OTHER_ORDERS)

    def advice_for_first_row(self, row: str) -> str:
        cards = len(set(cards_among(without_dashes(row))))
        smallest_deal = min(2 * held + board_size for held, board_size in self.spec.deal_sizes)
        if cards in self.spec.total_sizes and cards < smallest_deal - 1:
            return "for one hand a row, use `handrank rank --file` (evaluate_many in Python)"
        return ""

    def complete_parts(self, names: Sequence[str], counts: list[int], parts: Parts) -> None:
        unknown = [
            column
            for column, name in enumerate(names)
            if counts[column] and parts[column] is None and self.part_of(name) is None
        ]
        if unknown or len(seats_among(parts)) < 2 or not has_board(parts):
            self.check_users_names(parts)  # A name that is missing is the likeliest cause.
        if not seats_among(parts) and not _are_numbered_downwards(
            [names[column] for column in unknown]
        ):
            self._seat_in_written_order(unknown, names, counts, parts)
        elif self._lacks_board(counts, parts) and self.users_names.board is None:
            sizes = [counts[column] for column in unknown]
            if sizes in BOARD_COLUMNS:
                for column in unknown:
                    parts[column] = BOARD_PART

        if len(seats_among(parts)) < 2:
            raise self._refusal("the players", names, counts)
        if self._lacks_board(counts, parts):
            raise self._refusal("the board", names, counts)

    def check_users_names(self, parts: Sequence[int | None]) -> None:
        for seat, name in enumerate(self.users_names.players, 1):
            if seat not in parts:
                raise InputError(f"no column or label is named {quote(name)}", token=name)
        if self.users_names.board and BOARD_PART not in parts:
            name = self.users_names.board[0]
            raise InputError(f"no column or label is named {quote(name)}", token=name)

    def _lacks_board(self, counts: list[int], parts: Parts) -> bool:
        if has_board(parts):
            return False
        cards_by_seat = Counter[int | None]()
        for part, count in zip(parts, counts, strict=True):
            cards_by_seat[part] += count
        held = max([cards_by_seat[seat] for seat in seats_among(parts)], default=0)
        return self.spec.full_board > 0 and (held, 0) not in self.spec.deal_sizes

    def _seat_in_written_order(
        self, columns: list[int], names: Sequence[str], counts: list[int], parts: Parts
    ) -> None:
        """The players come first, and any board that has no name of ours comes after them."""
        players = self.player_count or 2
        sizes = [counts[column] for column in columns]
        chosen: list[int] = []
        if not has_board(parts):
            chosen = self._parts_of_single_cards(sizes, players)
            if not _names_allow([names[column] for column in columns], chosen):
                return
        if not chosen and len(sizes) >= players and len(set(sizes[:players])) == 1:
            rest = sizes[players:]
            # A last column of the same size as the hands might be one more player.
            is_board = rest in BOARD_COLUMNS and rest != sizes[:1] and not has_board(parts)
            if not rest or is_board:
                chosen = [*range(1, players + 1), *[BOARD_PART] * len(rest)]
        for column, part in zip(columns, chosen, strict=False):
            parts[column] = part

    def _parts_of_single_cards(self, sizes: list[int], players: int) -> list[int]:
        """If the columns are a whole deal with a card in each, their parts in the usual order."""
        for held, board_size in self.spec.deal_sizes:
            if sizes == [1] * (players * held + board_size):
                seats = [seat for seat in range(1, players + 1) for _ in range(held)]
                return seats + [BOARD_PART] * board_size
        return []

    def _refusal(self, lacking: str, names: Sequence[str], counts: list[int]) -> InputError:
        columns = zip(names, counts, strict=True)
        with_cards = [f"{count} under {quote(name)}" for name, count in columns if count]
        problem = f"the names do not say which columns hold {lacking}"
        if with_cards:
            problem += f"; the first row's cards are {word_list(with_cards[:30], 'and')}"
        flags = self.flags_that_read(names, counts)
        return InputError(f"{problem}: {f'to read them, add {flags}' if flags else self.remedy}")

    def flags_that_read(self, names: Sequence[str], counts: list[int]) -> str:
        """Flags with which the columns that hold cards would be read, if they look like a deal."""
        columns = [column for column, count in enumerate(counts) if count]
        board = [column for column in columns if street_of(self.words_in(names[column]))]
        others = [column for column in columns if column not in board]
        if not others:
            return ""
        sizes = [counts[column] for column in others]
        if set(sizes) == {1}:
            return self._flag_for_single_cards(names, others, has_named_board=bool(board))

        hand_size = max(sizes, key=sizes.count)
        seats = [names[column] for column in others if counts[column] == hand_size]
        unnamed_board = [names[column] for column in others if counts[column] != hand_size]
        board_sizes = [size for size in sizes if size != hand_size]
        if board_sizes and not board and board_sizes not in BOARD_COLUMNS:
            return ""
        keys = {key_of(name) for name in (*seats, *unnamed_board)}
        if "" in keys or len(keys) < len(others) or not 2 <= len(seats) <= MAX_PLAYERS:
            return ""
        if _are_numbered_downwards(seats):
            seats.sort(key=_number_in)
        flags = f"--players {','.join(map(as_argument, seats))}"
        if unnamed_board and not board:
            flags += f" --board {','.join(map(as_argument, unnamed_board))}"
        return flags

    def _flag_for_single_cards(
        self, names: Sequence[str], columns: list[int], has_named_board: bool
    ) -> str:
        held, board_size = self.spec.deal_sizes[0]
        in_hands = len(columns) if has_named_board else len(columns) - board_size
        if in_hands % held or not 2 <= in_hands // held <= MAX_PLAYERS:
            return ""
        card_names = [names[column] for column in columns]
        chosen = [seat for seat in range(1, in_hands // held + 1) for _ in range(held)]
        chosen += [BOARD_PART] * (len(columns) - in_hands)
        if not _names_allow(card_names, chosen):
            chosen.sort(key=lambda part: part != BOARD_PART)  # The board may come first.
        if not _names_allow(card_names, chosen):
            return ""

        renamed = list(names)
        for column, part in zip(columns, chosen, strict=True):
            renamed[column] = "board" if part == BOARD_PART else f"p{part}"
        return columns_flag(renamed)


def _names_allow(names: Sequence[str], parts: Sequence[int]) -> bool:
    """Whether columns of one card each may have these parts. Names such as `a1,a2,b1,b2` fall into
    runs, and either each run must lie within a part, or each part within a run."""
    stems = [[word for word in words_of(name) if not word.isdecimal()] for name in names]
    new_names = {place for place in range(1, len(parts)) if stems[place] != stems[place - 1]}
    new_parts = {place for place in range(1, len(parts)) if parts[place] != parts[place - 1]}
    return new_names >= new_parts or new_names <= new_parts


def seats_among(parts: Sequence[int | None]) -> list[int]:
    return sorted({part for part in parts if part is not None and part < BOARD_PART})


def has_board(parts: Sequence[int | None]) -> bool:
    return any(part is not None and part >= BOARD_PART for part in parts)


def _number_in(name: str) -> int:
    """The number or the letter that ends a name, as a number."""
    last = words_of(name)[-1]
    return int(last[:9]) if last.isdecimal() else ord(last[0])


def _are_numbered_downwards(names: Sequence[str]) -> bool:
    """Whether like names are numbered or lettered downwards, as in `Spieler 2;Spieler 1`."""
    for first, second in pairwise(names):
        ends = [*words_of(first)[-1:], *words_of(second)[-1:]]
        are_numbered = len(ends) == 2 and all(end.isdecimal() or len(end) == 1 for end in ends)
        are_alike = words_of(first)[:-1] == words_of(second)[:-1]
        if are_numbered and are_alike and _number_in(first) > _number_in(second):
            return True
    return False
