"""JSON, and cards for a terminal."""

import dataclasses
import json
import os
import re
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from lookup._tables.keys import RANKS, SUITS
from lookup.poker._cards import JOKER, NAMES, SUIT_SYMBOLS
from lookup.poker._results import Showdown

BAR = "█"
CARD = re.compile(rf"(?<=[ (=])(?:[{RANKS}][{SUITS}]|{JOKER})(?=[ )=])")
COLOURS = {"c": ";32", "d": ";34", "h": ";31"}  # a four-colour deck; spades keep the text's own
BOLD, FAINT, NORMAL = "1", "2", "22"


def attributes(result: Any) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(result))
    return {name: getattr(result, name) for name in names if not name.startswith("_")}


def to_json(value: object) -> str:
    """Results become objects keyed by attribute, and fractions become text such as "1/2"."""
    return json.dumps(
        value, default=lambda item: str(item) if isinstance(item, Fraction) else attributes(item)
    )


def write_json_list(items: Iterable[str]) -> None:
    """Items that are JSON already, as a list that is never whole in memory."""
    sys.stdout.write("[")
    sys.stdout.writelines(f", {item}" if index else item for index, item in enumerate(items))
    sys.stdout.write("]")


class Style:
    def __init__(self) -> None:
        self.fancy = (
            sys.stdout.isatty()
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
            # The old Windows console shows escape codes as text.
            and (os.name != "nt" or "WT_SESSION" in os.environ)
            and _can_print(SUIT_SYMBOLS + BAR)
        )

    def card(self, name: str, weight: str = NORMAL) -> str:
        if not self.fancy:
            return name
        shown = name if name == JOKER else name[0] + SUIT_SYMBOLS[SUITS.index(name[1])]
        return f"\x1b[{weight}{COLOURS.get(name[1], '')}m{shown}\x1b[0m"

    def cards(self, names: Iterable[str]) -> str:
        return " ".join(map(self.card, names))

    def bar(self, share: float, width: int = 20) -> str:
        filled = round(share * width)
        return (BAR if self.fancy else "#") * filled + "." * (width - filled)

    def showdown(self, result: Showdown, held: list[list[int]], board: list[int]) -> list[str]:
        lines = [f"Board: {self.cards(NAMES[card] for card in board)}"] if board else []
        for player, hand in enumerate(result.hands):
            playing = hand.cards + (hand.low.cards if hand.low else ())
            own = (NAMES[card] for card in held[player])
            cards = " ".join(self.card(name, BOLD if name in playing else FAINT) for name in own)
            best = CARD.sub(lambda match: self.card(match[0], BOLD), str(hand))
            share = result.shares[player]
            taken = f"  takes {share}" if 0 < share < 1 else ""
            lines.append(f"Player {player + 1}: {cards}  {best}{taken}")
        return [*lines, result.reason]


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True
