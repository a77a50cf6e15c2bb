"""Poker hands and showdowns as lines of text."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Protocol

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


def hand_text(hand: BestHand, style: Style = PLAIN) -> str:
    cards = " ".join(
        "=".join(style.card(name, BOLD) for name in dict.fromkeys(names))
        for names in zip(hand.cards, hand.plays_as, strict=True)
    )
    return f"{hand.title} ({cards})" + (f"; {hand_text(hand.low, style)}" if hand.low else "")


def showdown_lines(
    held: Sequence[Sequence[str]],
    board: Sequence[str],
    hands: Sequence[BestHand],
    shares: Sequence[Fraction],
    style: Style,
) -> list[str]:
    lines = [f"Board: {style.cards(board)}"] if board else []
    for number, (own, hand, share) in enumerate(zip(held, hands, shares, strict=True), 1):
        playing = {*hand.cards, *(hand.low.cards if hand.low else ())}
        cards = " ".join(style.card(name, BOLD if name in playing else FAINT) for name in own)
        taken = f"  takes {share}" if 0 < share < 1 else ""
        lines.append(f"Player {number}: {cards}  {hand_text(hand, style)}{taken}")
    return lines
