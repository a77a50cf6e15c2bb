"""Pickles from release 1.0 name this module."""

from lookup.poker.results import *  # noqa: F403
