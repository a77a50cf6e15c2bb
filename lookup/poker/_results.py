"""Pickles from release 1.0 name this module."""

from lookup.poker.results import Category, Equity, Hand, Showdown, Tally

__all__ = ["Category", "Equity", "Hand", "Showdown", "Tally"]
