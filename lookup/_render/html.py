"""Results as small tables, for notebooks."""

from collections.abc import Iterable, Sequence
from html import escape

from lookup._errors import printable
from lookup._render.hands import BestHand, points_text
from lookup._render.odds import Odds, figures, method_line, payout_lines
from lookup._render.terminal import with_symbol

COLOURS = {"c": "#2a9d4a", "d": "#3a7bd5", "h": "#d9363e"}  # spades keep the text's own


def hand_table(hand: BestHand) -> str:
    return _table(["Hand", "Cards"], [_hand_cells(hand)], ())


def showdown_table(
    hands: Sequence[BestHand | None], takings: Sequence[str], notes: Sequence[str]
) -> str:
    rows = (
        [str(number), *(_hand_cells(hand) if hand else ["no hand", ""]), _text(taken)]
        for number, (hand, taken) in enumerate(zip(hands, takings, strict=True), 1)
    )
    return _table(["Player", "Hand", "Cards", "Takes"], rows, notes)


def odds_table(odds: Odds) -> str:
    rows = ([str(at + 1), *figures(odds, at)] for at in range(len(odds.shares)))
    return _table(
        ["Player", "Share", "Wins", "Ties"], rows, [method_line(odds), *payout_lines(odds)]
    )


def _hand_cells(hand: BestHand) -> list[str]:
    halves = [hand, hand.low] if hand.low else [hand]
    cards = (
        " ".join(
            "=".join(map(_card, dict.fromkeys(pair)))
            for pair in zip(half.cards, half.plays_as, strict=True)
        )
        for half in halves
    )
    return [
        "<br>".join(_text(half.title + points_text(half)) for half in halves),
        "<br>".join(cards),
    ]


def _card(name: str) -> str:
    return f'<span style="color:{COLOURS.get(name[1], "inherit")}">{with_symbol(name)}</span>'


def _text(text: str) -> str:
    # A notebook would read what lies between dollars as mathematics.
    return escape(printable(text)).replace("$", "<span>$</span>")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str]) -> str:
    """The cells are HTML already, and the notes are text."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    after = "".join(f"<p>{_text(note)}</p>" for note in notes)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{after}"
