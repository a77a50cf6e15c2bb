"""Cards and bars, plain or with a terminal's colours and symbols."""

import os
from collections.abc import Iterable
from typing import NamedTuple, TextIO

from lookup._cards import JOKER, SUIT_SYMBOLS, SUITS
from lookup._errors import printable

BAR = "█"
COLOURS = {"c": ";32", "d": ";34", "h": ";31"}  # a four-colour deck; spades keep the text's own
BOLD, FAINT, NORMAL = "1", "2", "22"


class Style(NamedTuple):
    fancy: bool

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
        and _can_print(SUIT_SYMBOLS + BAR, stream)
    )


def _can_print(text: str, stream: TextIO) -> bool:
    try:
        text.encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
