"""A range as a picture: its grid, a legend, and how it hits a board."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import isnan

from lookup._cards.grid import LABELS, SIDE, Grid
from lookup._errors import printable
from lookup._render.grid import per_cent
from lookup._render.terminal import shortened

Colour = tuple[int, int, int]

MARGIN, LINE, CELL_WIDTH, CELL_HEIGHT = 16, 20, 44, 34
GRID_WIDTH = SIDE * CELL_WIDTH
NAME_WIDTH, BAR_WIDTH, HITS_WIDTH = 140, 110, 310
LEGEND_STEPS = 20
LONGEST_TITLE = 68
RED, CREAM, BLUE, WHITE = (235, 105, 80), (250, 246, 232), (80, 150, 225), (255, 255, 255)


def range_picture(
    titles: Sequence[str], values: Grid, is_equity: bool, hits: Mapping[str, float]
) -> str:
    """`values` are shares, NaN outside the range; or else weights from 0 to 1."""
    top = MARGIN + LINE * len(titles) + 6
    bottom = top + SIDE * CELL_HEIGHT
    width = 2 * MARGIN + GRID_WIDTH + HITS_WIDTH * bool(hits)
    height = max(bottom + 50, top + LINE * len(hits)) + MARGIN
    titles = [shortened(title, LONGEST_TITLE) for title in titles]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        _box(0, 0, width, height, WHITE),
        *(
            _text(MARGIN, MARGIN + 12 + LINE * at, title, 'font-size="14"')
            for at, title in enumerate(titles)
        ),
        *_cells(top, values, is_equity),
        *_legend(bottom + 14, is_equity),
        *_bars(top, hits),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _cells(top: int, values: Grid, is_equity: bool) -> Iterator[str]:
    for row in range(SIDE):
        for column in range(SIDE):
            x, y, value = MARGIN + column * CELL_WIDTH, top + row * CELL_HEIGHT, values[row][column]
            absent = isnan(value) if is_equity else not value
            figure = "" if absent or (value == 1 and not is_equity) else per_cent(value)
            colour = (241, 241, 241) if absent else _colour(value, is_equity)
            middle, centred = x + CELL_WIDTH // 2, 'text-anchor="middle"'
            yield _box(x, y, CELL_WIDTH - 1, CELL_HEIGHT - 1, colour)
            style = centred + (' fill="#999"' if absent else ' font-weight="bold"')
            yield _text(middle, y + (14 if figure else 21), LABELS[row][column], style)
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
    red, green, blue = (round(a + (b - a) * way) for a, b in zip(CREAM, end, strict=True))
    return red, green, blue


def _box(x: int, y: int, width: int, height: int, colour: Colour) -> str:
    fill = f"#{bytes(colour).hex()}"
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'


def _text(x: int, y: int, text: str, style: str) -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(printable(text))}</text>'
