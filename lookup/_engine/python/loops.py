"""The engine's functions."""

from lookup._engine.python.camel import scan_bids as scan_bids
from lookup._engine.python.camel import sum_winnings as sum_winnings
from lookup._engine.python.enumeration import enumerate_deals as enumerate_deals
from lookup._engine.python.indexing import index_rows as index_rows
from lookup._engine.python.potential import weigh_potential as weigh_potential
from lookup._engine.python.ranges import live_hands as live_hands
from lookup._engine.python.ranges import sum_matchups as sum_matchups
from lookup._engine.python.sampling import sample_deals as sample_deals
from lookup._engine.python.simulation import count_winners as count_winners
from lookup._engine.python.simulation import deal_rows as deal_rows
from lookup._engine.python.simulation import rank_rows as rank_rows
from lookup._engine.python.simulation import scan_deals as scan_deals
from lookup._engine.python.simulation import share_pots as share_pots
from lookup._engine.python.three_ranges import sweep_ranges as sweep_ranges
from lookup._engine.python.vectors import find_shares as find_shares
from lookup._engine.python.vectors import live_weights as live_weights
from lookup._engine.python.vectors import sweep_hands as sweep_hands
