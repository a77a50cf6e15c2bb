"""How text is drawn: with colours and symbols on a terminal that has them, or else plainly."""

from __future__ import annotations

import os

from lookup._cards import JOKER, SUIT_SYMBOLS, SUITS
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TextIO

FULL_BLOCK = "█"

# These are parameters of the ANSI escape code that sets the look of text.
BOLD = "1"
FAINT = "2"
NORMAL = "22"
SUIT_COLOURS = {"c": "32", "d": "34", "h": "31"}  # Spades keep the colour of the text.
BLACK_TEXT = "38;5;16"
BACKGROUND = "48;5"  # One of 256 colours follows it.


class Style:
    """A way to draw cards, cells and bars. Only a fancy one goes beyond plain ASCII."""

    def __init__(self, fancy: bool) -> None:
        self.fancy = fancy

    def card(self, name: str, weight: str = NORMAL) -> str:
        if not self.fancy:
            return name
        colour = SUIT_COLOURS.get(name[1])
        look = f"{weight};{colour}" if colour else weight
        return _with_look(with_symbol(name), look)

    def cards(self, names: Iterable[str]) -> str:
        return " ".join([self.card(name) for name in names])

    def shaded(self, text: str, colour: int) -> str:
        """The text in black, on one of the terminal's 256 colours."""
        if not self.fancy:
            return text
        return _with_look(text, f"{BLACK_TEXT};{BACKGROUND};{colour}")

    def bar(self, share: float, width: int = 20) -> str:
        filled = round(share * width)
        block = FULL_BLOCK if self.fancy else "#"
        return block * filled + "." * (width - filled)


PLAIN = Style(fancy=False)


def style_of(stream: TextIO) -> Style:
    """The fancy style if the stream is a terminal that can show it, and the user allows colour."""
    if not stream.isatty():
        return PLAIN
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return PLAIN
    if os.name == "nt" and "WT_SESSION" not in os.environ:
        return PLAIN  # The old Windows console shows escape codes as text.

    symbols = (SUIT_SYMBOLS + FULL_BLOCK).encode(stream.encoding or "ascii", "replace")
    return Style(fancy=b"?" not in symbols)


def with_symbol(card: str) -> str:
    """Such as "A♠" for "As"."""
    if card == JOKER:
        return card
    rank, suit = card[0], card[1]
    return rank + SUIT_SYMBOLS[SUITS.index(suit)]


def shortened(text: str, width: int) -> str:
    """A user's text on one line, safe to print, and cut to a width."""
    text = printable(" ".join(text.split()))
    if len(text) <= width:
        return text
    return text[: width - len("...")] + "..."


def _with_look(text: str, look: str) -> str:
    return f"\x1b[{look}m{text}\x1b[0m"
