"""Ranges."""

from lookup.poker._ranges.vectors import combinations

__all__ = ["combinations"]
