"""A range as the 13 by 13 grid of starting hands, in text or in SVG.

A grid holds one of two kinds of value, and `is_equity` says which:

- each class's share of the pot, with NaN outside the range; or
- how much of each class is in the range, from 0 to 1.
"""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import isnan

from lookup._grid import HEADINGS, SIDE, Grid, label_of
from lookup._render.style import PLAIN, Style, shortened
from lookup._wording import printable

# In text, widths are in characters, and a colour is one of the terminal's 256.
COLUMN_WIDTH = 5
WHOLLY_IN_RANGE = 117
PARTLY_IN_RANGE = 195
# From red to blue, which most colour-blind readers can tell apart. All are light, for black text.
SHARE_COLOURS = (203, 209, 216, 223, 255, 195, 153, 117, 75)

# In SVG, sizes are in pixels, and a colour is its red, green and blue.
Colour = Sequence[int]
MARGIN = 16
LINE_HEIGHT = 20
CELL_WIDTH = 44
CELL_HEIGHT = 34
GRID_WIDTH = SIDE * CELL_WIDTH
GRID_HEIGHT = SIDE * CELL_HEIGHT
BAR_HEIGHT = 14
LEGEND_HEIGHT = 50
LEGEND_STEPS = 20
LEGEND_STEP_WIDTH = 12
CHART_WIDTH = 310  # The chart of hits has a name, a bar and a figure on each line.
CHART_NAME_WIDTH = 150
CHART_BAR_WIDTH = 110
LONGEST_TITLE = 68  # In characters.

WHITE = (255, 255, 255)
PALE_GREY = (241, 241, 241)
SLATE = (110, 120, 135)
RED = (235, 105, 80)
CREAM = (250, 246, 232)
BLUE = (80, 150, 225)

CENTRED = 'text-anchor="middle"'
FLUSH_RIGHT = 'text-anchor="end"'
LARGE = 'font-size="14"'
SMALL = 'font-size="11"'


def grid_lines(values: Grid, is_equity: bool, style: Style = PLAIN) -> list[str]:
    """The grid as text, with a key below it if it needs one."""
    headings = [heading.rjust(COLUMN_WIDTH) for heading in HEADINGS]
    lines = [" " + "".join(headings)]
    for row, heading in enumerate(HEADINGS):
        line = heading
        for column, value in enumerate(values[row]):
            line += _text_cell(label_of(row, column), value, is_equity, style)
        lines.append(line)

    if is_equity:
        lines.append("Per cent; suited hands are above the diagonal.")
    elif any("*" in line for line in lines):
        lines.append("* only in part")
    return lines


def _text_cell(label: str, value: float, is_equity: bool, style: Style) -> str:
    if _is_outside_range(value, is_equity):
        return ".".rjust(COLUMN_WIDTH)

    if is_equity:
        steps = len(SHARE_COLOURS)
        text = _per_cent(value)
        colour = SHARE_COLOURS[min(int(value * steps), steps - 1)]
    elif value < 1:
        text = f"{label}*"
        colour = PARTLY_IN_RANGE
    else:
        text = label
        colour = WHOLLY_IN_RANGE
    return style.shaded(text.rjust(COLUMN_WIDTH), colour)


def _is_outside_range(value: float, is_equity: bool) -> bool:
    return isnan(value) if is_equity else value == 0


def _per_cent(share: float) -> str:
    """A share as a percentage of at most four characters."""
    return f"{100 * share:.1f}".replace("100.0", "100")


def range_picture(
    titles: Sequence[str], values: Grid, is_equity: bool, hits: Mapping[str, float]
) -> str:
    """The grid in SVG, with titles above it, a legend below it, and any hits to its right."""
    grid_top = MARGIN + LINE_HEIGHT * len(titles) + 6
    grid_bottom = grid_top + GRID_HEIGHT
    chart_bottom = grid_top + LINE_HEIGHT * len(hits)
    height = max(grid_bottom + LEGEND_HEIGHT, chart_bottom) + MARGIN
    width = MARGIN + GRID_WIDTH + MARGIN
    if hits:
        width += CHART_WIDTH

    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        _box(0, 0, width, height, WHITE),
        *_titles(titles),
        *_cells(grid_top, values, is_equity),
        *_legend(grid_bottom + 14, is_equity),
        *_chart(grid_top, hits),
        "</svg>\n",
    ]
    return "\n".join(elements)


def _titles(titles: Sequence[str]) -> Iterator[str]:
    for index, title in enumerate(titles):
        top = MARGIN + index * LINE_HEIGHT
        yield _text(MARGIN, top + 12, shortened(title, LONGEST_TITLE), LARGE)


def _cells(grid_top: int, values: Grid, is_equity: bool) -> Iterator[str]:
    for row in range(SIDE):
        top = grid_top + row * CELL_HEIGHT
        for column in range(SIDE):
            left = MARGIN + column * CELL_WIDTH
            label = label_of(row, column)
            yield from _cell(left, top, label, values[row][column], is_equity)


def _cell(left: int, top: int, label: str, value: float, is_equity: bool) -> Iterator[str]:
    """A box with the name of its class, and a figure unless its colour says everything."""
    is_outside = _is_outside_range(value, is_equity)
    colour = PALE_GREY if is_outside else _colour_of(value, is_equity)
    yield _box(left, top, CELL_WIDTH - 1, CELL_HEIGHT - 1, colour)

    middle = left + CELL_WIDTH // 2
    bold = f'{CENTRED} font-weight="bold"'
    if is_outside:
        yield _text(middle, top + 21, label, f'{CENTRED} fill="#999"')
    elif value == 1 and not is_equity:
        yield _text(middle, top + 21, label, bold)
    else:
        yield _text(middle, top + 14, label, bold)
        yield _text(middle, top + 28, _per_cent(value), f"{CENTRED} {SMALL}")


def _legend(top: int, is_equity: bool) -> Iterator[str]:
    """A strip of the colours from 0% to 100%."""
    left = MARGIN + 4 * CELL_WIDTH
    caption = "Equity" if is_equity else "In the range"
    yield _text(left - 10, top + 11, caption, FLUSH_RIGHT)

    for step in range(LEGEND_STEPS):
        colour = _colour_of((step + 0.5) / LEGEND_STEPS, is_equity)
        yield _box(left + step * LEGEND_STEP_WIDTH, top, LEGEND_STEP_WIDTH, BAR_HEIGHT, colour)

    for share in (0, 0.5, 1):
        offset = round(share * LEGEND_STEPS * LEGEND_STEP_WIDTH)
        yield _text(left + offset, top + 30, f"{share:.0%}", CENTRED)


def _chart(chart_top: int, hits: Mapping[str, float]) -> Iterator[str]:
    """A bar for each way in which the range hits the board."""
    left = MARGIN + GRID_WIDTH + CHART_NAME_WIDTH
    for index, (name, share) in enumerate(hits.items()):
        top = chart_top + index * LINE_HEIGHT
        length = max(1, round(share * CHART_BAR_WIDTH))
        yield _text(left - 8, top + 12, name, FLUSH_RIGHT)
        yield _box(left, top + 1, length, BAR_HEIGHT, SLATE)
        yield _text(left + length + 6, top + 12, f"{share:.1%}", SMALL)


def _colour_of(value: float, is_equity: bool) -> Colour:
    """A weight runs from cream to blue. A share runs from red, through cream at half, to blue."""
    if not is_equity:
        return _blend(CREAM, BLUE, value)
    extreme = RED if value < 0.5 else BLUE
    return _blend(CREAM, extreme, abs(2 * value - 1))


def _blend(start: Colour, end: Colour, fraction: float) -> Colour:
    channels = zip(start, end, strict=True)
    return [round(first + (last - first) * fraction) for first, last in channels]


def _box(left: int, top: int, width: int, height: int, colour: Colour) -> str:
    fill = bytes(colour).hex()
    return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#{fill}"/>'


def _text(x: int, baseline: int, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{baseline}" {attributes}>{escape(printable(text))}</text>'
