"""Hands against each other: pots, reasons and outs."""

from lookup.poker._showdown.judging import showdown
from lookup.poker._showdown.next_cards import outs

__all__ = ["outs", "showdown"]
