"""Files of two-player deals."""

from lookup.poker._deals.counting import read_deals, tally
from lookup.poker._deals.reading import DealFormat

__all__ = ["DealFormat", "read_deals", "tally"]
