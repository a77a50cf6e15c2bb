"""A range as a grid, for a terminal or in SVG; and results as HTML tables for notebooks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import count, product
from math import isnan
from typing import Any

from lookup import _render
from lookup._grid import HEADINGS, SIDE, Grid, label_of
from lookup._render import PLAIN, Style
from lookup._wording import printable

Colour = Sequence[int]

MARGIN, LINE, CELL_WIDTH, CELL_HEIGHT = 16, 20, 44, 34
GRID_WIDTH = SIDE * CELL_WIDTH
NAME_WIDTH, BAR_WIDTH, HITS_WIDTH = 140, 110, 310
LEGEND_STEPS, LONGEST_TITLE = 20, 68
RED, CREAM, BLUE, WHITE = (235, 105, 80), (250, 246, 232), (80, 150, 225), (255, 255, 255)
SUIT_COLOURS = {"c": "#2a9d4a", "d": "#3a7bd5", "h": "#d9363e"}  # spades keep the text's own
WIDTH = 5  # of a cell on a terminal
# From red to blue, which most colour-blind readers can tell apart. All are light, for black text.
SHARE_COLOURS = (203, 209, 216, 223, 255, 195, 153, 117, 75)
IN_RANGE = 117, 195  # wholly, and in part


def range_picture(
    titles: Sequence[str], values: Grid, is_equity: bool, hits: Mapping[str, float]
) -> str:
    """`values` are shares, NaN outside the range; or else weights from 0 to 1."""
    top = MARGIN + LINE * len(titles) + 6
    bottom = top + SIDE * CELL_HEIGHT
    width = 2 * MARGIN + GRID_WIDTH + HITS_WIDTH * bool(hits)
    height = max(bottom + 50, top + LINE * len(hits)) + MARGIN
    lines = zip(
        count(MARGIN + 12, LINE), [_render.shortened(title, LONGEST_TITLE) for title in titles]
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        _box(0, 0, width, height, WHITE),
        *(_text(MARGIN, y, title, 'font-size="14"') for y, title in lines),
        *_cells(top, values, is_equity),
        *_legend(bottom + 14, is_equity),
        *_bars(top, hits),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _cells(top: int, values: Grid, is_equity: bool) -> Iterator[str]:
    for row, column in product(range(SIDE), repeat=2):
        x, y, value = MARGIN + column * CELL_WIDTH, top + row * CELL_HEIGHT, values[row][column]
        absent = isnan(value) if is_equity else not value
        figure = "" if absent or (value == 1 and not is_equity) else per_cent(value)
        colour = (241, 241, 241) if absent else _colour(value, is_equity)
        middle, centred = x + CELL_WIDTH // 2, 'text-anchor="middle"'
        yield _box(x, y, CELL_WIDTH - 1, CELL_HEIGHT - 1, colour)
        style = centred + (' fill="#999"' if absent else ' font-weight="bold"')
        yield _text(middle, y + (14 if figure else 21), label_of(row, column), style)
        if figure:
            yield _text(middle, y + 28, figure, f'{centred} font-size="11"')


def _legend(top: int, is_equity: bool) -> Iterator[str]:
    left, step = MARGIN + 4 * CELL_WIDTH, 12
    yield _text(left - 10, top + 11, "Equity" if is_equity else "In the range", 'text-anchor="end"')
    for at in range(LEGEND_STEPS):
        yield _box(left + at * step, top, step, 14, _colour((at + 0.5) / LEGEND_STEPS, is_equity))
    for share in (0, 0.5, 1):
        x = left + round(share * LEGEND_STEPS * step)
        yield _text(x, top + 30, f"{share:.0%}", 'text-anchor="middle"')


def _bars(top: int, hits: Mapping[str, float]) -> Iterator[str]:
    left = MARGIN + GRID_WIDTH + NAME_WIDTH + 10
    for at, (name, share) in enumerate(hits.items()):
        y, length = top + LINE * at, max(1, round(share * BAR_WIDTH))
        yield _text(left - 8, y + 12, name, 'text-anchor="end"')
        yield _box(left, y + 1, length, 14, (110, 120, 135))
        yield _text(left + length + 6, y + 12, f"{share:.1%}", 'font-size="11"')


def _colour(value: float, is_equity: bool) -> Colour:
    end, way = (RED if value < 0.5 else BLUE, abs(2 * value - 1)) if is_equity else (BLUE, value)
    return [round(a + (b - a) * way) for a, b in zip(CREAM, end, strict=True)]


def _box(x: int, y: int, width: int, height: int, rgb: Colour) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{bytes(rgb).hex()}"/>'


def _text(x: int, y: int, text: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(printable(text))}</text>'


def html_of(result: Any) -> str:
    """A hand, a showdown or an equity."""
    if hasattr(result, "title"):
        return _table(["Hand", "Cards"], [_hand_cells(result)], ())
    if hasattr(result, "wins"):
        rows = [[str(at + 1), *_render.figures(result, at)] for at in range(len(result.shares))]
        return _table(["Player", "Share", "Wins", "Ties"], rows, _render.equity_notes(result))
    taken = _render.takings(result) if result.payouts else list(map(str, result.shares))
    hands = (_hand_cells(hand) if hand else ["no hand", ""] for hand in result.hands)
    rows = [[str(at + 1), *cells, taken[at]] for at, cells in enumerate(hands)]
    return _table(["Player", "Hand", "Cards", "Takes"], rows, _render.verdict_lines(result))


def _hand_cells(hand: Any) -> list[str]:
    halves = [hand, hand.low] if hand.low else [hand]
    titles = (_in_html(half.title + _render.points_text(half)) for half in halves)
    return ["<br>".join(titles), "<br>".join(_render.played(half, _card) for half in halves)]


def _card(name: str) -> str:
    colour = SUIT_COLOURS.get(name[1], "inherit")
    return f'<span style="color:{colour}">{_render.with_symbol(name)}</span>'


def _in_html(text: str) -> str:
    # A notebook would read what lies between dollars as mathematics.
    return escape(printable(text)).replace("$", "<span>$</span>")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str]) -> str:
    """The cells are HTML already, and the notes are text."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    after = "".join(f"<p>{_in_html(note)}</p>" for note in notes)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{after}"


def grid_lines(values: Grid, is_equity: bool, style: Style = PLAIN) -> list[str]:
    """`values` are as for `range_picture`."""
    lines, steps = [" " + "".join(heading.rjust(WIDTH) for heading in HEADINGS)], len(SHARE_COLOURS)
    for row, line in enumerate(HEADINGS):
        for column, value in enumerate(values[row]):
            text, colour = label_of(row, column) + "*" * (value < 1), IN_RANGE[value < 1]
            if isnan(value) if is_equity else not value:
                text, colour = ".", 0
            elif is_equity:
                text, colour = per_cent(value), SHARE_COLOURS[min(int(value * steps), steps - 1)]
            line += style.shaded(text.rjust(WIDTH), colour)
        lines.append(line)
    if is_equity:
        return [*lines, "Per cent; suited hands are above the diagonal."]
    return lines + ["* only in part"] * any("*" in line for line in lines)


def per_cent(share: float) -> str:
    """In at most four characters."""
    return f"{100 * share:.1f}".replace("100.0", "100")
