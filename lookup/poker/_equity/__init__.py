"""Each player's share of the pot, over the ways that a deal can go on.

A call of `equity` goes through these modules in turn:

- `options` and `requests` check the user's input, and make a `Request` of it.
- `pots` asks one question for each pot, among the players who can win it.
- `answers` turns one question into an `Equity`. `planning` chooses the cheapest of the exact
  `methods`, by the question's `sizes`. If all are too much work, `sampling` takes over.

Beside those, `clashes` finds whether ranges can be dealt together, `weights` keeps extreme weights
precise, and `totals` adds up the engine's sums. A *runout* is one way to finish the board.

`rows` answers for many hands at once. `each_hand`, `potentials` and `matchups` weigh hands against
all the 1,326 hands of two cards, and read their input through `vectors`.
"""

from lookup.poker._equity.each_hand import equities, histograms
from lookup.poker._equity.matchups import Matchups
from lookup.poker._equity.options import read_options
from lookup.poker._equity.potentials import potential
from lookup.poker._equity.pots import equity
from lookup.poker._equity.requests import read_request
from lookup.poker._equity.rows import equity_many

__all__ = [
    "Matchups",
    "equities",
    "equity",
    "equity_many",
    "histograms",
    "potential",
    "read_options",
    "read_request",
]
