"""Ranges: one `Range`, the ways to write it, and what it makes on a board."""
# mypy: implicit-reexport

from lookup.poker._ranges.hits import count_hits
from lookup.poker._ranges.reading import (
    Player,
    format_range,
    parse_range,
    range_weights,
    read_live_vector,
)
from lookup.poker._ranges.vectors import combinations
