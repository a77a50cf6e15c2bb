"""Poker's results as HTML tables, which notebooks show."""

from __future__ import annotations

from html import escape

from lookup._render import text
from lookup._render.style import with_symbol
from lookup._wording import printable

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from lookup._render.protocols import Equity, Hand, Showdown

# Spades keep the colour of the text.
SUIT_COLOURS = {"c": "#2a9d4a", "d": "#3a7bd5", "h": "#d9363e"}


def hand_html(hand: Hand) -> str:
    return _table(["Hand", "Cards"], [_hand_cells(hand)], notes=[])


def showdown_html(showdown: Showdown) -> str:
    shares = [str(share) for share in showdown.shares]
    takings = text.takings(showdown) if showdown.payouts else shares

    rows = []
    for player, hand in enumerate(showdown.hands):
        cells = _hand_cells(hand) if hand else ["no hand", ""]
        name = _escaped(showdown._names[player]) if showdown._names else str(player + 1)
        rows.append([name, *cells, takings[player]])
    return _table(["Player", "Hand", "Cards", "Takes"], rows, text.verdict_lines(showdown))


def equity_html(equity: Equity) -> str:
    rows = []
    for player in range(len(equity.shares)):
        rows.append([str(player + 1), *text.equity_cells(equity, player)])
    return _table(text.EQUITY_HEADINGS, rows, text.equity_notes(equity))


def _hand_cells(hand: Hand) -> list[str]:
    """A hand's title and its cards. A low goes on a second line of both cells."""
    halves = [hand, hand.low] if hand.low else [hand]
    titles = [_escaped(half.title + text.points_text(half)) for half in halves]
    cards = [text.playing_cards_text(half, _card) for half in halves]
    return ["<br>".join(titles), "<br>".join(cards)]


def _card(name: str) -> str:
    colour = SUIT_COLOURS.get(name[1], "inherit")
    return f'<span style="color:{colour}">{with_symbol(name)}</span>'


def _escaped(words: str) -> str:
    # A notebook would read what lies between dollars as mathematics.
    return escape(printable(words)).replace("$", "<span>$</span>")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str]) -> str:
    """A table, with notes below it. The cells are HTML already, and the notes are text."""
    head = _row("th", headings)
    body = "".join(_row("td", cells) for cells in rows)
    paragraphs = "".join(f"<p>{_escaped(note)}</p>" for note in notes)
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{paragraphs}"


def _row(tag: str, cells: Sequence[str]) -> str:
    content = "".join(f"<{tag}>{cell}</{tag}>" for cell in cells)
    return f"<tr>{content}</tr>"
