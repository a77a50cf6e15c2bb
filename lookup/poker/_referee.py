"""Who wins a showdown whose hands have been ranked, and why. Players are counted from 0."""

from __future__ import annotations

import sys

from lookup._cards import names_of
from lookup._player_names import Names, name_of, names_of_several
from lookup._pots import halves
from lookup.poker._describer import Describer
from lookup.poker._titles import difference

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lookup.poker._spec import Spec


class Seats:
    """The ranked cards of a showdown. Each list has an item for each player, 0 for one who folded.

    A showdown keeps them packed as 64-bit words, which the native engine makes in one step: the
    board, and then the three lists.
    """

    __slots__ = ("board", "held", "high", "low")

    def __init__(self, packed: bytes) -> None:
        self.board, *words = memoryview(packed).cast("Q").tolist()
        players = len(words) // 3
        self.held = words[:players]  # Masks, as the board is.
        self.high = words[players : 2 * players]  # Strengths, 0 where the deal stopped too early.
        self.low = words[2 * players :]  # Strengths, 0 where there is no low.

    @staticmethod
    def pack(board: int, held: list[int], high: list[int], low: list[int]) -> bytes:
        return b"".join([word.to_bytes(8, sys.byteorder) for word in (board, *held, *high, *low)])

    def live(self) -> list[int]:
        """The players who have not folded."""
        return [player for player, cards in enumerate(self.held) if cards]

    def winners_of_halves(self, players: Sequence[int]) -> tuple[list[int], list[int]]:
        """Which of these players win the high half of a pot, and which the low half.

        Where there is no low, the winners of the high half win both.
        """
        return halves(players, self.high, self.low if any(self.low) else ())


class Referee:
    """Explains the showdowns of one game."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.describer = Describer(spec)

    def reason(self, seats: Seats, contenders: Sequence[int], names: Names) -> str:
        """Why a pot that these players contest goes to its winners."""
        live = seats.live()
        if len(live) == 1 and len(seats.held) > 1:
            return f"{name_of(live[0], names)} wins: the others folded."

        highs = {player: seats.high[player] for player in sorted(contenders)}
        self.spec.high.file.require(all(highs.values()), "a hand has no strength")
        for_high = _reason_for_half(self.describer, seats, highs, names)
        if not self.describer.of_lows:
            return for_high

        lows = {player: seats.low[player] for player in highs if seats.low[player]}
        if not lows:
            return f"High: {for_high} Low: nobody has one."
        for_low = _reason_for_half(self.describer.of_lows, seats, lows, names)
        return f"High: {for_high} Low: {for_low}"


def _reason_for_half(
    describer: Describer, seats: Seats, strengths: dict[int, int], names: Names
) -> str:
    best, *beaten = sorted(set(strengths.values()), reverse=True)
    winners = [player for player, strength in strengths.items() if strength == best]
    edge = difference(describer.table, best, beaten[0]) if beaten else None
    if len(winners) == 1:
        return f"{name_of(winners[0], names)} wins: {edge or 'no other hand is in contention'}."

    board = sorted(names_of(seats.board))
    played = (describer.best_cards(best, seats.held[player], seats.board) for player in winners)
    if not all(sorted(cards) == board for cards in played):
        why = f"equal hands ({describer.title(best).lower()})"
    elif len(winners) == 2:
        why = "both play the board"
    else:
        why = "all play the board"
    if edge:
        why += f"; against the rest, {edge}"
    return f"{names_of_several(winners, names)} tie: {why}."
