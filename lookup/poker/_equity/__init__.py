"""Each player's share of the pot, over the ways that a deal can go on."""

from lookup.poker._equity.answer import equity
from lookup.poker._equity.by_hand import equities, histograms, potential
from lookup.poker._equity.plan import shortest_board_counted_at_once

__all__ = ["equities", "equity", "histograms", "potential", "shortest_board_counted_at_once"]
