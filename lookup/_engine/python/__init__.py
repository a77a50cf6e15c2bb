"""The plain Python engine. It is also the specification of the native one.

Ranking one hand needs only the rankers. Each other loop is imported when it is first called, since
importing them all would take several times as long as a new process needs for its first hand.
"""

# mypy: implicit-reexport
# ruff: noqa: F401
from __future__ import annotations

from zlib import crc32

from lookup._engine.python.ranking import CamelRanker, DiceRanker, OutcomeRanker, Ranker, largest

TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from lookup._engine.python.deals import enumerate_deals
    from lookup._engine.python.draws import (
        count_categories,
        sum_points,
        total_best_keeps,
        total_keeps,
    )
    from lookup._engine.python.indexes import index_deal, index_rows
    from lookup._engine.python.outcomes import rank_outcomes
    from lookup._engine.python.rows import rank_rows
    from lookup._engine.python.sampling import deal_rows, sample_deals, share_rows
    from lookup._engine.python.scanners import scan_bids, scan_deals, sum_winnings
    from lookup._engine.python.showdowns import count_winners, share_pots
    from lookup._engine.python.sweeps import (
        sort_hands,
        sum_matchups,
        sweep_hands,
        sweep_ranges,
        weigh_potential,
        weigh_sorted,
    )
    from lookup._engine.python.weights import find_shares, live_hands, live_weights, mean_share
else:

    def _imported_when_called(module, name):
        def call(*arguments, **keywords):
            from importlib import import_module

            loop = getattr(import_module(f"{__name__}.{module}"), name)
            globals()[name] = loop  # Later calls go straight to it.
            return loop(*arguments, **keywords)

        return call

    enumerate_deals = _imported_when_called("deals", "enumerate_deals")
    count_categories = _imported_when_called("draws", "count_categories")
    sum_points = _imported_when_called("draws", "sum_points")
    total_best_keeps = _imported_when_called("draws", "total_best_keeps")
    total_keeps = _imported_when_called("draws", "total_keeps")
    index_deal = _imported_when_called("indexes", "index_deal")
    index_rows = _imported_when_called("indexes", "index_rows")
    rank_outcomes = _imported_when_called("outcomes", "rank_outcomes")
    rank_rows = _imported_when_called("rows", "rank_rows")
    deal_rows = _imported_when_called("sampling", "deal_rows")
    sample_deals = _imported_when_called("sampling", "sample_deals")
    share_rows = _imported_when_called("sampling", "share_rows")
    scan_bids = _imported_when_called("scanners", "scan_bids")
    scan_deals = _imported_when_called("scanners", "scan_deals")
    sum_winnings = _imported_when_called("scanners", "sum_winnings")
    count_winners = _imported_when_called("showdowns", "count_winners")
    share_pots = _imported_when_called("showdowns", "share_pots")
    sort_hands = _imported_when_called("sweeps", "sort_hands")
    sum_matchups = _imported_when_called("sweeps", "sum_matchups")
    sweep_hands = _imported_when_called("sweeps", "sweep_hands")
    sweep_ranges = _imported_when_called("sweeps", "sweep_ranges")
    weigh_potential = _imported_when_called("sweeps", "weigh_potential")
    weigh_sorted = _imported_when_called("sweeps", "weigh_sorted")
    find_shares = _imported_when_called("weights", "find_shares")
    live_hands = _imported_when_called("weights", "live_hands")
    live_weights = _imported_when_called("weights", "live_weights")
    mean_share = _imported_when_called("weights", "mean_share")
