"""Each player's share of the pot, over the ways that a deal can go on."""
# mypy: implicit-reexport

from lookup.poker._equity.answer import read_options
from lookup.poker._equity.by_hand import equities, histograms, potential
from lookup.poker._equity.by_row import equity_many
from lookup.poker._equity.matchups import Matchups
from lookup.poker._equity.payouts import equity
from lookup.poker._equity.plan import shortest_board_counted_at_once
from lookup.poker._equity.request import read_request
