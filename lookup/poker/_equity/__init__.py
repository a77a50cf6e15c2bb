"""Each player's share of the pot, over the ways that a deal can go on."""

from lookup.poker._equity import answer, by_hand, plan, request

__all__ = ["answer", "by_hand", "plan", "request"]
