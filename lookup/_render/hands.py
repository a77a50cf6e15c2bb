"""Poker hands and showdowns as lines of text."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

from lookup._errors import listed, plural, printable
from lookup._render.terminal import BOLD, FAINT, PLAIN, Style


class BestHand(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def cards(self) -> Sequence[str]: ...
    @property
    def plays_as(self) -> Sequence[str]: ...
    @property
    def low(self) -> "BestHand | None": ...
    @property
    def points(self) -> int | None: ...


class PaidPot(Protocol):
    @property
    def amount(self) -> Fraction: ...
    @property
    def payouts(self) -> Sequence[Fraction]: ...
    @property
    def reason(self) -> str: ...


class Verdict(Protocol):
    @property
    def shares(self) -> Sequence[Fraction]: ...
    @property
    def payouts(self) -> Sequence[Fraction] | None: ...
    @property
    def returned(self) -> Sequence[Fraction] | None: ...
    @property
    def pots(self) -> Sequence[PaidPot] | None: ...
    @property
    def reason(self) -> str: ...


def hand_text(hand: BestHand, style: Style = PLAIN) -> str:
    cards = " ".join(
        "=".join(style.card(name, BOLD) for name in dict.fromkeys(names))
        for names in zip(hand.cards, hand.plays_as, strict=True)
    )
    low = f"; {hand_text(hand.low, style)}" if hand.low else ""
    return f"{printable(hand.title)} ({cards}){points_text(hand)}{low}"


def points_text(hand: BestHand) -> str:
    return "" if hand.points is None else f", {plural(hand.points, 'point')}"


def showdown_lines(
    held: Sequence[Sequence[str] | None],
    board: Sequence[str],
    hands: Sequence[BestHand | None],
    takings: Sequence[str],
    style: Style,
) -> list[str]:
    lines = [f"Board: {style.cards(board)}"] if board else []
    for number, (own, hand, taken) in enumerate(zip(held, hands, takings, strict=True), 1):
        playing = {*hand.cards, *(hand.low.cards if hand.low else ())} if hand else set()
        cards = " ".join(style.card(name, BOLD if name in playing else FAINT) for name in own or ())
        parts = cards or "folded", hand and hand_text(hand, style), taken and f"takes {taken}"
        lines.append(f"Player {number}: {'  '.join(part for part in parts if part)}")
    return lines


def takings(result: Verdict) -> list[str]:
    """What each player wins, which leaves out a bet that goes back."""
    if result.payouts and result.returned:
        pairs = zip(result.payouts, result.returned, strict=True)
        return [amount_text(paid - back) if paid > back else "" for paid, back in pairs]
    return [str(share) if 0 < share < 1 else "" for share in result.shares]


def verdict_lines(result: Verdict) -> list[str]:
    pots, returned = enumerate(result.pots or ()), enumerate(result.returned or (), 1)
    lines = [pot_text(f"Side pot {at}" if at else "Main pot", pot) for at, pot in pots]
    return (lines or [printable(result.reason)]) + [
        f"Back to player {who}, {amount_text(back)}: nobody matched it."
        for who, back in returned
        if back
    ]


def pot_text(name: str, pot: PaidPot) -> str:
    paid = [f"{amount_text(each)} to player {at}" for at, each in enumerate(pot.payouts, 1) if each]
    split = f" Paid {listed(paid, 'and')}." if len(paid) > 1 else ""
    return f"{name}, {amount_text(pot.amount)}: {printable(pot.reason)}{split}"


def amount_text(amount: Fraction) -> str:
    """In decimals where a few are exact, and otherwise as a fraction."""
    whole, millionths = divmod(amount * 10**6, 10**6)
    if millionths.denominator > 1:
        return str(amount)
    return f"{whole}.{int(millionths):06}".rstrip("0").rstrip(".")
