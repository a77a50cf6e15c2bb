"""Equity as lines of text."""

from collections.abc import Sequence
from math import floor, log10
from typing import Protocol

from lookup._render.terminal import Style, shortened

WIDEST_NAME = 28


class Odds(Protocol):
    @property
    def shares(self) -> Sequence[float]: ...
    @property
    def wins(self) -> Sequence[float]: ...
    @property
    def ties(self) -> Sequence[float]: ...
    @property
    def errors(self) -> Sequence[float]: ...
    @property
    def deals(self) -> float: ...
    @property
    def exact(self) -> bool: ...
    @property
    def payouts(self) -> Sequence[float] | None: ...
    @property
    def net(self) -> Sequence[float] | None: ...


def share_text(odds: Odds, player: int) -> str:
    error = "" if odds.exact else f" +/- {odds.errors[player]:.2%}"
    return f"{odds.shares[player]:.2%}{error}"


def figures(odds: Odds, player: int) -> list[str]:
    parts = (f"{counts[player] / odds.deals:.2%}" for counts in (odds.wins, odds.ties))
    return [share_text(odds, player), *parts]


def method_line(odds: Odds) -> str:
    if not isinstance(odds.deals, int):
        weight = f"{odds.deals:,.2f}" if 0.01 <= odds.deals < 1e18 else f"{odds.deals:.3g}"
        return f"Exact, over deals of total weight {weight}."
    deals = f"{odds.deals:,} deal{'s' * (odds.deals != 1)}"
    if odds.exact:
        return f"Exact, over {deals}."
    return f"Sampled from {deals}; +/- is one standard error."


def payout_lines(odds: Odds) -> list[str]:
    """To six digits of the whole pot."""
    if not odds.payouts:
        return []
    places = max(0, 5 - floor(log10(sum(odds.payouts) * (1 + 1e-9))))
    lines = [f"Player {at} can expect {each:.{places}f}" for at, each in enumerate(odds.payouts, 1)]
    if odds.net:
        return [
            f"{line}, net {net:+z.{places}f}" for line, net in zip(lines, odds.net, strict=True)
        ]
    return lines


def odds_table(names: Sequence[str], odds: Odds, style: Style) -> list[str]:
    rows = [["Player", "Share", "Wins", "Ties"]]
    for player, written in enumerate(names):
        rows.append([f"{player + 1} {shortened(written, WIDEST_NAME)}", *figures(odds, player)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bars = ["", *map(style.bar, odds.shares)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), bar]).rstrip()
        for (name, *cells), bar in zip(rows, bars, strict=True)
    ]


def outs_lines(outs: Sequence[Sequence[str] | None], style: Style) -> list[str]:
    return [
        f"Outs for player {number} ({len(cards)}): {style.cards(cards) or 'none'}"
        for number, cards in enumerate(outs, 1)
        if cards is not None
    ]
