"""What a user may say about files of deals, and who the players of each file then are."""

from __future__ import annotations

from lookup._arguments import read_count, read_integer, wrong_type
from lookup._errors import InputError
from lookup._files.names import key_of, names_in
from lookup._pots import MAX_PLAYERS
from lookup._wording import word_list
from lookup.poker._files.names import UsersNames
from lookup.poker._files.players import DealVocabulary, seats_among

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup.poker._spec import Spec


class DealOptions(DealVocabulary):
    """How a user asked for files of deals to be read. Files that share one share their players."""

    def __init__(
        self,
        spec: Spec,
        *,
        cards_per_deal: int | None = None,
        players: object = None,
        board: object = None,
        one_deck: bool = True,
        skip_unfinished: bool = False,
    ) -> None:
        for name, value in (("one_deck", one_deck), ("skip_unfinished", skip_unfinished)):
            if value not in (True, False):
                raise wrong_type(f"True or False for {name}", value)
        self.one_deck = one_deck
        self.skips_unfinished = skip_unfinished

        player_names, player_count = _read_players(players)
        board = sorted(board) if isinstance(board, set | frozenset) else board
        board_names = None if board is None else list(filter(key_of, names_in(board, "the board")))
        super().__init__(spec, UsersNames(player_names, board_names), player_count)

        self.cards_per_deal = None
        if cards_per_deal is not None:
            self.cards_per_deal = read_integer(cards_per_deal, "a number of cards")
        # Who the players of the first file were: the number of each, or the key of its name.
        self._earlier_players: list[int | str] = []

    def advice_for_first_row(self, row: str) -> str:
        return super().advice_for_first_row(row) if self.cards_per_deal is None else ""

    def seats_of(
        self, names: Sequence[str], parts: Sequence[int | None], are_labels: bool = False
    ) -> list[int]:
        """The seats of a file, in the order in which its players are counted."""
        seats = seats_among(parts)
        expected_seats = list(range(1, (self.player_count or 2) + 1))
        # A first row need not have the label of every player whom the user has announced.
        may_lack_players = are_labels and all(map(self._is_known, names, parts))
        if not may_lack_players:
            self.check_users_names(parts)
        if not seats or (may_lack_players and set(seats) < set(expected_seats)):
            seats = expected_seats
        if len(seats) > MAX_PLAYERS or self.player_count not in (None, len(seats)):
            expected = self.player_count or f"at most {MAX_PLAYERS}"
            raise InputError(f"the file has {len(seats)} players: expected {expected}")

        players: list[int | str] = [*seats]
        for name, part in zip(names, parts, strict=True):
            # A name that is not ours identifies its player, unless it is only that of one card.
            if part in seats and self.part_of(name) is None and parts.count(part) == 1:
                players[seats.index(part)] = key_of(name)
        earlier = self._earlier_players = self._earlier_players or players
        if not names and len(players) == len(earlier):
            return seats  # Bare rows can only follow the order of the earlier files.
        if set(players) != set(earlier):
            both = f"{word_list(players, 'and')}, but those before were {word_list(earlier, 'and')}"
            raise InputError(f"this file's players are {both}: tally the files apart")
        return [seats[players.index(player)] for player in earlier]

    def _is_known(self, name: str, part: int | None) -> bool:
        """Whether a column is left out, or else has its part by its name, and not by its place."""
        return part is None or self.part_of(name) is not None


def _read_players(players: object) -> tuple[list[str], int | None]:
    """`players` is their names or their number. Returns the names, if any, and the number."""
    if players is None:
        return [], None
    if isinstance(players, str) and players.strip().isdecimal():
        players = int(players.strip()[:9])
    if hasattr(players, "__index__") and not hasattr(players, "__len__"):
        return [], read_count(players, "players", 2, MAX_PLAYERS)
    names = list(filter(key_of, names_in(players, "players")))
    if not 2 <= len(names) <= MAX_PLAYERS:
        expected = f"the names of 2 to {MAX_PLAYERS} players' columns"
        raise InputError(f"expected {expected}, found {len(names)}")
    return names, len(names)
