"""What the poker functions return."""

from __future__ import annotations

from lookup import _render
from lookup._engine import engine
from lookup._values import LATER, Result, as_data
from lookup.poker._categories import Category

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from fractions import Fraction
    from typing import Any

    from lookup._hints import Floats

__all__ = ["Category", "Choice", "Deal", "Equities", "Equity", "Hand", "Holding", "Keep", "Pot"]
__all__ += ["Potential", "Showdown", "Tally"]


def _in_html(result: Result) -> str:
    from lookup._render.pictures import html_of

    return html_of(result)


class Hand(Result):
    # It knows two masks: its cards, and the board.
    strength: int
    category: Category
    title: str = LATER  # such as "Full house, kings over nines"
    cards: tuple[str, ...] = LATER  # those that play, most significant first
    plays_as: tuple[str, ...] = LATER  # the same, with wild cards resolved
    low: Hand | None = LATER
    points: int | None = LATER  # None in a game that has none

    __str__ = _render.hand_text
    _repr_html_ = _in_html


class Pot(Result):
    amount: Fraction
    players: tuple[int, ...]  # who could win it
    winners: tuple[int, ...]
    payouts: tuple[Fraction, ...]  # for every player, folded or not
    reason: str

    def __str__(self) -> str:
        return _render.pot_text("Pot", self)


class Showdown(Result):
    """The last four fields are None without stakes. With them, `reason` is that of the main pot."""

    # It knows the board, and then each player's cards, strength and low; all 0 for one who folded.
    winners: tuple[int, ...]  # everyone with a share, counted from 0
    hands: tuple[Hand, ...] = LATER  # None for a player who folded, or won before there was a hand
    shares: tuple[Fraction, ...] = LATER
    reason: str = LATER
    payouts: tuple[Fraction, ...] | None = LATER
    pots: tuple[Pot, ...] | None = LATER  # the main pot, and then the side pots
    net: tuple[Fraction, ...] | None = LATER  # each payout, less the player's bet
    returned: tuple[Fraction, ...] | None = LATER  # the part of each bet that nobody matched

    def __str__(self) -> str:
        lines = [f"Player {at}: {hand or 'no hand'}" for at, hand in enumerate(self.hands, 1)]
        return "\n".join([*lines, *_render.verdict_lines(self)])

    _repr_html_ = _in_html


class Equity(Result):
    """With stakes, `shares` are of the contested chips, and the counts are of the main pot."""

    shares: tuple[float, ...]
    wins: tuple[float, ...]  # counts are ints, unless weights enter them
    ties: tuple[float, ...]
    errors: tuple[float, ...]
    deals: float
    exact: bool
    payouts: tuple[float, ...] | None  # on average; these three are None without stakes
    net: tuple[float, ...] | None
    returned: tuple[float, ...] | None

    def __str__(self) -> str:
        shares = (_render.share_text(self, player) for player in range(len(self.shares)))
        lines = [f"Player {number}: {share}" for number, share in enumerate(shares, 1)]
        return "\n".join([*lines, *_render.equity_notes(self)])

    _repr_html_ = _in_html


class Equities(Result):
    """Each field has an item for each of `combinations()`. NumPy input gives NumPy arrays."""

    shares: array[float]  # NaN for a hand that is outside the range, or has no deal
    met: array[float]  # the opposing weight that it can meet; 0 where its share is NaN
    weights: array[float]  # its own, or 0 if it is dead

    @property
    def share(self) -> float:
        """That of the whole range, as `equity` gives it."""
        return engine.mean_share(*[memoryview(each).cast("d") for each in self._key()])

    def grid(self) -> Floats:
        """The share of each class of hands, 13 by 13: aces first, suited above the diagonal."""
        from lookup._arrays import import_numpy

        return import_numpy("grid").array(self._cells())  # type: ignore[no-any-return]

    def as_dict(self) -> dict[str, Any]:
        return Result.as_dict(self) | {"share": as_data(self.share)}

    def _cells(self) -> list[list[float]]:
        from array import array

        from lookup._suits import cells

        def share(cell: list[int]) -> float:
            vectors = self.shares, self.weights, self.met
            return engine.mean_share(*[array("d", map(each.__getitem__, cell)) for each in vectors])

        return [list(map(share, row)) for row in cells()]

    def _key(self) -> tuple[bytes, ...]:
        return self.shares.tobytes(), self.weights.tobytes(), self.met.tobytes()

    def __repr__(self) -> str:
        return f"<Equities of {sum(map(bool, self.met)):,} hands, {self.share:.2%} in all>"

    def __str__(self) -> str:
        from lookup._render.pictures import grid_lines

        return "\n".join([*grid_lines(self._cells(), is_equity=True), f"Equity: {self.share:.2%}"])

    def _repr_svg_(self) -> str:
        from lookup._render.pictures import range_picture

        return range_picture([f"Equity: {self.share:.2%}"], self._cells(), is_equity=True, hits={})


class Potential(Result):
    now: float  # the share if the cards were shown now
    positive: float  # the chance of coming from behind
    negative: float  # and of falling behind
    share: float  # on the river
    mean_square: float  # of the share on each runout

    def __str__(self) -> str:
        potential = f"potential +{self.positive:.2%} / -{self.negative:.2%}"
        return f"Now {self.now:.2%}, on the river {self.share:.2%}; {potential}"


class Holding(Result):
    made: str
    draws: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.made}; {', '.join(self.draws)}" if self.draws else self.made


class Choice(Result):
    keep: tuple[str, ...]  # in the order dealt
    points: Fraction  # their mean, once the others are replaced

    def __str__(self) -> str:
        mean = f"{float(self.points):.4f} points on average"
        return f"Keep {' '.join(self.keep) or 'nothing'}: {mean}"


class Deal(Result):
    line: int  # where it ends
    hands: tuple[tuple[str, ...], ...]
    board: tuple[str, ...]

    def __str__(self) -> str:
        groups = filter(None, (*self.hands, self.board))
        return f"Line {self.line}: {' | '.join(map(' '.join, groups))}"


class Tally(Result):
    first: int
    second: int
    draws: int

    def __str__(self) -> str:
        return f"1: {self.first}\n2: {self.second}\nD: {self.draws}"


class Keep(Result):
    """The best choice of cards to keep."""

    keep: tuple[str, ...]
    points: Fraction
    choices: tuple[Choice, ...] = LATER  # all of them, best first

    def __repr__(self) -> str:
        return f"Keep(keep={self.keep}, points={self.points!r})"

    def __str__(self) -> str:
        return str(Choice(self.keep, self.points))


ScoredHand, Settlement, Expectation = Hand, Showdown, Equity  # as old pickles name them
