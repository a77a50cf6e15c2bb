"""Files of two-player deals, and of single hands."""
# mypy: implicit-reexport

from lookup.poker._deals.counting import Verdicts, read_deals, tally, verdicts
from lookup.poker._deals.reading import DealFormat, HandFormat
