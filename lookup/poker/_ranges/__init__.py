"""Ranges: sets of hands with weights, from the ways that users write them, and back to text.

`players` tells a range from cards. `reader` makes a `Range` of text, by `grammar`, or of a dict,
by `mappings`; `vectors` makes one of 1,326 weights. `conversions` holds the public calls,
and `writing` turns hands back into text. `weighted` defines `Range` itself.

`grammar` cuts text into words, and `parts` makes a `Part` of each: `weights` reads its weight, and
`holdem` or `omaha` finds its hands, so a new spelling belongs in one of those two. `ambiguity` and
`overlaps` refuse what can be read in two ways. A hand is a *mask*, with a bit for each card.
"""

from lookup.poker._ranges.conversions import format_range, parse_range, range_weights
from lookup.poker._ranges.players import (
    HeldCards,
    Player,
    read_live_vector,
    read_player,
    refuse_lone_card,
)
from lookup.poker._ranges.vectors import is_vector, live_vector
from lookup.poker._ranges.weighted import NEVER_TOGETHER, ZEROS, Range, all_combinations, all_dead

__all__ = [
    "NEVER_TOGETHER",
    "ZEROS",
    "HeldCards",
    "Player",
    "Range",
    "all_combinations",
    "all_dead",
    "format_range",
    "is_vector",
    "live_vector",
    "parse_range",
    "range_weights",
    "read_live_vector",
    "read_player",
    "refuse_lone_card",
]
