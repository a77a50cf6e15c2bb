"""A range on a terminal: its grid, and how it hits a board."""

from collections.abc import Callable, Mapping
from math import isnan

from lookup._cards.grid import HEADINGS, LABELS, Grid
from lookup._render.terminal import PLAIN, Style

WIDTH = 5
# From red to blue, which most colour-blind readers can tell apart. All are light, for black text.
SHARE_COLOURS = (203, 209, 216, 223, 255, 195, 153, 117, 75)
IN_RANGE, PARTLY = 117, 195


def weight_lines(weights: Grid, style: Style = PLAIN) -> list[str]:
    def cell(label: str, weight: float) -> tuple[str, int | None]:
        if not weight:
            return ".", None
        return (label, IN_RANGE) if weight == 1 else (f"{label}*", PARTLY)

    partly = any(0 < weight < 1 for row in weights for weight in row)
    return _lines(weights, cell, style) + ["* only in part"] * partly


def share_lines(shares: Grid, style: Style = PLAIN) -> list[str]:
    def cell(label: str, share: float) -> tuple[str, int | None]:
        if isnan(share):
            return ".", None
        step = min(int(share * len(SHARE_COLOURS)), len(SHARE_COLOURS) - 1)
        return per_cent(share), SHARE_COLOURS[step]

    return [*_lines(shares, cell, style), "Per cent; suited hands are above the diagonal."]


def per_cent(share: float) -> str:
    """In at most four characters."""
    return f"{100 * share:.1f}".replace("100.0", "100")


def hit_lines(hits: Mapping[str, float], style: Style) -> list[str]:
    width = max(map(len, hits), default=0)
    return [
        f"{name:<{width}}  {share:6.1%}  {style.bar(share, 40)}" for name, share in hits.items()
    ]


def _lines(
    values: Grid, cell: Callable[[str, float], tuple[str, int | None]], style: Style
) -> list[str]:
    lines = [" " + "".join(heading.rjust(WIDTH) for heading in HEADINGS)]
    for heading, labels, row in zip(HEADINGS, LABELS, values, strict=True):
        cells = map(cell, labels, row)
        lines.append(
            heading + "".join(style.shaded(text.rjust(WIDTH), colour) for text, colour in cells)
        )
    return lines
