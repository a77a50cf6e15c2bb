"""Files of two-player deals."""

from lookup.poker._deals.counting import Verdicts, read_deals, tally, verdicts
from lookup.poker._deals.reading import DealFormat

__all__ = ["DealFormat", "Verdicts", "read_deals", "tally", "verdicts"]
