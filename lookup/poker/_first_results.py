"""The results that the engine makes."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from lookup._support.lazy import Lazy, later
from lookup.poker._spec import Category


@later("cards", "plays_as", "low", "_title")
@dataclass(frozen=True)
class Hand(Lazy):
    strength: int
    category: Category
    cards: tuple[str, ...]  # those that play, most significant first
    plays_as: tuple[str, ...]  # the same, with wild cards resolved
    low: "Hand | None"
    _title: str = field(repr=False)

    @property
    def title(self) -> str:
        """Such as "Full house, kings over nines"."""
        return self._title

    @property
    def points(self) -> int | None:
        """None in a game that has none."""
        return None

    def __str__(self) -> str:
        from lookup._render.hands import hand_text

        return hand_text(self)

    def _repr_html_(self) -> str:
        from lookup._render.html import hand_table

        return hand_table(self)


@dataclass(frozen=True)
class Pot:
    amount: Fraction
    players: tuple[int, ...]  # who could win it
    winners: tuple[int, ...]
    payouts: tuple[Fraction, ...]  # for every player, folded or not
    reason: str

    def __str__(self) -> str:
        from lookup._render.hands import pot_text

        return pot_text("Pot", self)


@later("hands", "reason")
@dataclass(frozen=True)
class Showdown(Lazy):
    winners: tuple[int, ...]  # everyone with a share, counted from 0
    hands: tuple[Hand, ...]  # None for a player who folded, or who won before there was a hand
    shares: tuple[Fraction, ...]
    reason: str

    @property
    def payouts(self) -> tuple[Fraction, ...] | None:
        """What each player is paid; None without bets."""
        return None

    @property
    def net(self) -> tuple[Fraction, ...] | None:
        """What each player is paid, less its bet; None without bets."""
        return None

    @property
    def returned(self) -> tuple[Fraction, ...] | None:
        """The part of each player's bet that nobody matched; None without bets."""
        return None

    @property
    def pots(self) -> tuple[Pot, ...] | None:
        """The main pot, and then the side pots; None without bets."""
        return None

    def __str__(self) -> str:
        from lookup._render.hands import verdict_lines

        lines = [f"Player {at}: {hand or 'no hand'}" for at, hand in enumerate(self.hands, 1)]
        return "\n".join([*lines, *verdict_lines(self)])

    def _repr_html_(self) -> str:
        from lookup._render.hands import takings, verdict_lines
        from lookup._render.html import showdown_table

        taken = takings(self) if self.payouts else list(map(str, self.shares))
        return showdown_table(self.hands, taken, verdict_lines(self))


@later("winners", "shares", "pots", "net", "returned")
@dataclass(frozen=True)
class Settlement(Showdown):
    """A showdown with bets. Its `reason` is that of the main pot."""

    payouts: tuple[Fraction, ...] = ()
    pots: tuple[Pot, ...] = ()
    net: tuple[Fraction, ...] | None = field(default=None, repr=False, compare=False)
    returned: tuple[Fraction, ...] = ()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "returned" not in state:  # release 1 counted a bet that went back as a pot
            back = [pot for pot in state["pots"] if pot.reason.startswith("Back to")]
            pots = tuple(pot for pot in state["pots"] if pot not in back)
            returned = back[0].payouts if back else (Fraction(0),) * len(state["payouts"])
            won = [paid - own for paid, own in zip(state["payouts"], returned, strict=True)]
            state |= {"pots": pots, "returned": returned}
            if pots:
                state["shares"] = tuple(each / sum(won) for each in won)
                state["winners"] = tuple(who for who, each in enumerate(won) if each)
        vars(self).update(state)


@later("wins", "ties", "deals")
@dataclass(frozen=True)
class Equity(Lazy):
    shares: tuple[float, ...]
    wins: tuple[float, ...]  # counts are ints, unless weights enter them
    ties: tuple[float, ...]
    errors: tuple[float, ...]
    deals: float
    exact: bool

    @property
    def payouts(self) -> tuple[float, ...] | None:
        """What each player is paid, on average; None without bets or a pot."""
        return None

    @property
    def net(self) -> tuple[float, ...] | None:
        """The same, less its bet; None without bets."""
        return None

    @property
    def returned(self) -> tuple[float, ...] | None:
        """The part of each player's bet that nobody matched; None without bets or a pot."""
        return None

    def __str__(self) -> str:
        from lookup._render.odds import method_line, payout_lines, share_text

        players = range(len(self.shares))
        lines = [f"Player {player + 1}: {share_text(self, player)}" for player in players]
        return "\n".join([*lines, method_line(self), *payout_lines(self)])

    def _repr_html_(self) -> str:
        from lookup._render.html import odds_table

        return odds_table(self)


for _kind in (Hand, Pot, Showdown, Settlement, Equity):
    _kind.__module__ = "lookup.poker.results"
