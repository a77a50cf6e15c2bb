"""The engine's functions."""
# mypy: implicit-reexport

from lookup._engine.python.camel import scan_bids, sum_winnings
from lookup._engine.python.chances import count_categories
from lookup._engine.python.enumeration import enumerate_deals
from lookup._engine.python.indexing import index_deal, index_rows
from lookup._engine.python.keeps import sum_points, total_best_keeps, total_keeps
from lookup._engine.python.matchups import sort_hands, weigh_sorted
from lookup._engine.python.potential import weigh_potential
from lookup._engine.python.ranges import live_hands, sum_matchups
from lookup._engine.python.rows import share_rows
from lookup._engine.python.sampling import sample_deals
from lookup._engine.python.simulation import (
    count_winners,
    deal_rows,
    rank_padded,
    rank_rows,
    scan_deals,
    share_pots,
)
from lookup._engine.python.three_ranges import sweep_ranges
from lookup._engine.python.vectors import find_shares, live_weights, mean_share, sweep_hands
