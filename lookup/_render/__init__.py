"""Results as JSON, CSV, or lines of text, which on a terminal have colours and symbols.

The games import this, so it knows their results only by their attributes.
"""

from __future__ import annotations

import io
import os

from lookup._cards import JOKER, SUIT_SYMBOLS, SUITS
from lookup._result import as_data
from lookup._wording import plural, printable, word_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from decimal import Decimal
    from fractions import Fraction
    from typing import Any, TextIO

Lines = list[str]
BAR = "█"
COLOURS = {"c": ";32", "d": ";34", "h": ";31"}  # a four-colour deck; spades keep the text's own
BOLD, FAINT, NORMAL = "1", "2", "22"
WIDEST_NAME = 28
FORMULA_MARKS = ("=", "+", "-", "@")
HAND_WIDTH = len("As Ks Qs Js Ts")


class Style:
    def __init__(self, fancy: bool) -> None:
        self.fancy = fancy

    def card(self, name: str, weight: str = NORMAL) -> str:
        if not self.fancy:
            return name
        return f"\x1b[{weight}{COLOURS.get(name[1], '')}m{with_symbol(name)}\x1b[0m"

    def cards(self, names: Iterable[str]) -> str:
        return " ".join(map(self.card, names))

    def shaded(self, text: str, colour: int | None) -> str:
        """In black, on one of the 256 colours."""
        return f"\x1b[38;5;16;48;5;{colour}m{text}\x1b[0m" if self.fancy and colour else text

    def bar(self, share: float, width: int = 20) -> str:
        filled = round(share * width)
        return (BAR if self.fancy else "#") * filled + "." * (width - filled)


PLAIN = Style(fancy=False)


def with_symbol(card: str) -> str:
    return card if card == JOKER else card[0] + SUIT_SYMBOLS[SUITS.index(card[1])]


def shortened(text: str, width: int) -> str:
    """On one line, and safe to print."""
    text = printable(" ".join(text.split()))
    return text if len(text) <= width else text[: width - 3] + "..."


def style_of(stream: TextIO) -> Style:
    return Style(
        stream.isatty()
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
        # The old Windows console shows escape codes as text.
        and (os.name != "nt" or "WT_SESSION" in os.environ)
        and b"?" not in (SUIT_SYMBOLS + BAR).encode(stream.encoding or "ascii", "replace")
    )


def hand_text(hand: Any, style: Style = PLAIN) -> str:
    cards = played(hand, lambda name: style.card(name, BOLD))
    low = f"; {hand_text(hand.low, style)}" if hand.low else ""
    return f"{printable(hand.title)} ({cards}){points_text(hand)}{low}"


def played(hand: Any, show: Callable[[str], str]) -> str:
    """The best cards, each wild one with the card that it plays as."""
    pairs = zip(hand.cards, hand.plays_as, strict=True)
    return " ".join("=".join(map(show, dict.fromkeys(pair))) for pair in pairs)


def points_text(hand: Any) -> str:
    return "" if hand.points is None else f", {plural(hand.points, 'point')}"


def showdown_lines(held: Iterable[Any], board: Sequence[str], result: Any, style: Style) -> Lines:
    lines = [f"Board: {style.cards(board)}"] if board else []
    players = zip(held, result.hands, takings(result), strict=True)
    for number, (own, hand, taken) in enumerate(players, 1):
        playing = {*hand.cards, *(hand.low.cards if hand.low else ())} if hand else set()
        cards = " ".join(style.card(name, BOLD if name in playing else FAINT) for name in own or ())
        parts = cards or "folded", hand and hand_text(hand, style), taken and f"takes {taken}"
        lines.append(f"Player {number}: {'  '.join(part for part in parts if part)}")
    return lines + verdict_lines(result)


def takings(result: Any) -> Lines:
    """What each player wins, which leaves out a bet that goes back."""
    if result.payouts and result.returned:
        pairs = zip(result.payouts, result.returned, strict=True)
        won = [_exactly(paid) - _exactly(back) for paid, back in pairs]
        return [amount_text(amount) if amount else "" for amount in won]
    return [str(share) if 0 < share < 1 else "" for share in result.shares]


def verdict_lines(result: Any) -> Lines:
    pots, returned = enumerate(result.pots or ()), enumerate(result.returned or (), 1)
    lines = [pot_text(f"Side pot {at}" if at else "Main pot", pot) for at, pot in pots]
    return (lines or [printable(result.reason)]) + [
        f"Back to player {who}, {amount_text(back)}: nobody matched it."
        for who, back in returned
        if back
    ]


def pot_text(name: str, pot: Any) -> str:
    paid = [f"{amount_text(each)} to player {at}" for at, each in enumerate(pot.payouts, 1) if each]
    split = f" Paid {word_list(paid, 'and')}." if len(paid) > 1 else ""
    return f"{name}, {amount_text(pot.amount)}: {printable(pot.reason)}{split}"


def _exactly(amount: int | Decimal | Fraction) -> Fraction:
    """Arithmetic on a Decimal would round it to the precision that the user's program has set."""
    from fractions import Fraction

    return Fraction(amount)


def amount_text(amount: int | Decimal | Fraction) -> str:
    """In decimals where a few are exact, and otherwise as a fraction."""
    amount = _exactly(amount)
    whole, millionths = divmod(amount * 10**6, 10**6)
    if millionths.denominator > 1:
        return str(amount)
    return f"{whole}.{int(millionths):06}".rstrip("0").rstrip(".")


def share_text(odds: Any, player: int) -> str:
    error = "" if odds.exact else f" +/- {odds.errors[player]:.2%}"
    return f"{odds.shares[player]:.2%}{error}"


def figures(odds: Any, player: int) -> Lines:
    parts = (f"{counts[player] / odds.deals:.2%}" for counts in (odds.wins, odds.ties))
    return [share_text(odds, player), *parts]


def equity_notes(odds: Any) -> Lines:
    """How it was found; and any payouts, to six digits of the whole pot."""
    deals = f"{odds.deals:,} deal{'s' * (odds.deals != 1)}"
    if not isinstance(odds.deals, int):
        form = ",.2f" if 0.01 <= odds.deals < 1e18 else ".3g"
        deals = f"deals of total weight {odds.deals:{form}}"
    sampled = f"Sampled from {deals}; +/- is one standard error."
    lines = [f"Exact, over {deals}." if odds.exact else sampled]
    for who, each in enumerate(odds.payouts or ()):
        places = max(0, 5 - int(f"{sum(odds.payouts):.8e}".partition("e")[2]))
        net = f", net {odds.net[who]:+z.{places}f}" if odds.net else ""
        lines.append(f"Player {who + 1} can expect {each:.{places}f}{net}")
    return lines


def odds_table(names: Sequence[str], odds: Any, style: Style) -> Lines:
    rows = [["Player", "Share", "Wins", "Ties"]]
    for player, written in enumerate(names):
        rows.append([f"{player + 1} {shortened(written, WIDEST_NAME)}", *figures(odds, player)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bars = ["", *map(style.bar, odds.shares)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), bar]).rstrip()
        for (name, *cells), bar in zip(rows, bars, strict=True)
    ]


def outs_lines(outs: Sequence[Sequence[str] | None], style: Style) -> Lines:
    return [
        f"Outs for player {number} ({len(cards)}): {style.cards(cards) or 'none'}"
        for number, cards in enumerate(outs, 1)
        if cards is not None
    ]


def choice_lines(choices: Sequence[Any], style: Style) -> Lines:
    lines, best = [f"{'Keep':<{HAND_WIDTH}}  {'Points':>10}  {'Gives up':>10}"], choices[0].points
    for choice in choices:
        gap = " " * (HAND_WIDTH - len(" ".join(choice.keep) or "nothing"))
        means = (f"{float(own):10.4f}" for own in (choice.points, best - choice.points))
        lines.append("  ".join([(style.cards(choice.keep) or "nothing") + gap, *means]))
    return lines


def bar_lines(shares: Mapping[str, Any], form: str, style: Style) -> Lines:
    """Only what can happen."""
    shown = {printable(name): float(share) for name, share in shares.items() if share}
    width = max(map(len, shown), default=0)
    return [f"{name:<{width}}  {own:{form}}  {style.bar(own, 40)}" for name, own in shown.items()]


def to_json(value: object) -> str:
    import json

    return json.dumps(as_data(value))


def json_list(items: Iterable[str]) -> Iterator[str]:
    """Items that are JSON already, as the pieces of a list that is never whole in memory."""
    yield "["
    yield from (f", {item}" if index else item for index, item in enumerate(items))
    yield "]"


def csv_cell(text: str) -> str:
    """Text that stays text in a spreadsheet, which would run a cell that began like a formula.

    In many countries a spreadsheet splits a CSV file at semicolons, so one may start a cell too.
    """
    import csv

    parts = []
    for part in printable(text).split(";"):
        is_formula = part.lstrip(' "').startswith(FORMULA_MARKS)
        parts.append(f"'{part}" if is_formula else part)
    row = io.StringIO()
    csv.writer(row).writerow([";".join(parts)])
    return row.getvalue().rstrip("\r\n")
